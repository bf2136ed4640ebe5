#pragma once

#include <filesystem>

#include "cli/baked/baked_folder.hpp"
#include "cli/printing/summary.hpp"

namespace worldbake::cli {

/// Whether there is a file that starts as a saved game does.
bool is_save_file(const std::filesystem::path& path);

/// All that a save holds. What `world` does not name, or everything if that is null, is a hash.
Summary summarise_save(const std::filesystem::path& path, BakedFolder* world);

}  // namespace worldbake::cli
