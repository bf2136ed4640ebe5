#pragma once

#include <string>
#include <string_view>

namespace worldbake::baker::editors {

/// `name`, with `_` for each character that an id, a level or a chunk may not have.
std::string plain_name(std::string_view name);

}  // namespace worldbake::baker::editors
