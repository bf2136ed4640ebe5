#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "baker/base/diagnostics/message.hpp"

// A bake replaces or removes every file in its output folder that has a baked file's name. These
// functions give an error if one of those files must be kept. Call them while the folder is locked.
namespace worldbake::baker {

/// Gives an error if one of the bake's sources is such a file. `sources` are paths from the working
/// folder.
std::optional<Message> find_source_in_output(const std::filesystem::path& folder,
                                             std::span<const std::string> sources);

/// Gives an error if the folder holds the bake of another world. A damaged manifest belongs to no
/// world.
std::optional<Message> find_another_world(const std::filesystem::path& folder,
                                          std::string_view world);

}  // namespace worldbake::baker
