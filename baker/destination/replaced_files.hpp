#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "baker/base/diagnostics/message.hpp"

// A bake replaces or removes every file of its output folder that has a baked name. These give the
// error for a file among them that must be kept. Call them while the folder is locked.
namespace worldbake::baker {

/// `sources` are paths from the working folder.
std::optional<Message> find_source_in_output(const std::filesystem::path& folder,
                                             std::span<const std::string> sources);

/// A damaged manifest is no world's.
std::optional<Message> find_another_world(const std::filesystem::path& folder,
                                          std::string_view world);

}  // namespace worldbake::baker
