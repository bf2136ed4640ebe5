#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "baker/input/json/record.hpp"

namespace worldbake::baker::gltf {

/// The extension of that name on any part of a glTF file, if the part has it.
std::optional<Record> find_extension(const Record& owner, std::string_view name);

/// The same for meshopt compression, which has two names.
std::optional<Record> find_meshopt(const Record& owner);

/// The names in `extensionsUsed` or `extensionsRequired`, whichever `list` is, that nothing reads.
/// A material's extensions are kept as text, so they are never among them.
std::vector<Node> unread_extensions(const Record& root, std::string_view list);

}  // namespace worldbake::baker::gltf
