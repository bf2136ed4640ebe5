#pragma once

#include <map>
#include <vector>

#include "baker/levels/level.hpp"
#include "baker/output/file_writer.hpp"
#include "baker/source/source_folder.hpp"
#include "baker/support/workers.hpp"
#include "formats/file/level_records.hpp"

namespace worldbake::baker {

/// Resources that have the same bytes, which are stored once.
using SameContent = std::vector<const Resource*>;

/// What goes in one resource file.
using ResourcePack = std::vector<SameContent>;

using BakedResources = std::map<const Resource*, detail::ResourceRecord, ByIdAndKind>;

/// The resources that load with a level or with its chunks, whether or not they are resident.
std::set<const Resource*, ByIdAndKind> resources_used_by(const Level& level);

/// Decides which resources share a file. A large one has its own. Small ones go with others of the
/// same level, in packs that an added or removed resource leaves mostly unchanged.
std::vector<ResourcePack> plan_resource_packs(const Levels& levels, const SourceFolder& folder,
                                              const Workers& workers, Diagnostics& diagnostics);

/// Sets the pack's entries in `baked`, which must exist.
OutputFile write_resource_file(const ResourcePack& pack, const SourceFolder& folder,
                               Compressor& compressor, BakedResources& baked,
                               Diagnostics& diagnostics);

}  // namespace worldbake::baker
