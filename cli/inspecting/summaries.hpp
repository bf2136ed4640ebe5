#pragma once

#include <filesystem>

#include "cli/baked/baked_folder.hpp"
#include "cli/baked/pack_reader.hpp"
#include "cli/printing/summary.hpp"

// What `inspect` shows for a bake, for one baked file, for a patch, and for a save.

namespace worldbake::cli {

/// What a baked world holds, and where its bytes go by level, type, chunk and resource.
Summary summarise_world(BakedFolder& folder);

/// What one baked file holds, and where its bytes go. The file may have any name and be alone,
/// though a manifest beside a chunk gives names to more of its types.
Summary summarise_file(const std::filesystem::path& path);

/// What a patch holds, which needs no base.
Summary summarise_patch(const PackReader& patch);

/// Adds a table of the pack and the patches that a bake is read from, if there are any.
void add_packs(Summary& summary, const SourceFiles& source);

/// Whether there is a file that starts as a saved game does.
bool is_save_file(const std::filesystem::path& path);

/// All that a save holds. Whatever `world` has no name for is shown as a hash, and so is everything
/// if `world` is null.
Summary summarise_save(const std::filesystem::path& path, BakedFolder* world);

/// Adds what an overlay is for and what it changes, or else the memory for merging the overlays.
void add_overlay_facts(Summary& summary, BakedFolder& folder);

Summary summarise_modding_file(const std::filesystem::path& path);

}  // namespace worldbake::cli
