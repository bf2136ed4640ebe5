#pragma once

#include <filesystem>

#include "cli/printing/summary.hpp"

namespace worldbake::cli {

/// What one baked file holds and where its bytes go. It may have any name and be alone, though a
/// manifest beside a chunk gives names to more of its types.
Summary summarise_file(const std::filesystem::path& path);

}  // namespace worldbake::cli
