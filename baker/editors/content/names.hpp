#pragma once

#include <string>
#include <string_view>

namespace worldbake::baker::editors {

/// A file's name, less its last extension.
std::string_view stem_of(std::string_view path);

/// A file's last extension, with the dot, in lower case.
std::string extension_of(std::string_view path);

/// `name`, with `_` for each character that an id, a level or a chunk may not have.
std::string plain_name(std::string_view name);

}  // namespace worldbake::baker::editors
