#pragma once

#include <map>
#include <set>

#include "baker/destination/destination.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/resources/resource_cooker.hpp"
#include "formats/file/level_records.hpp"

namespace worldbake::baker {

using StoredResources = std::map<const Resource*, detail::ResourceRecord, ByIdAndKind>;

/// The resources that load with a level or with its chunks, whether or not they are resident.
std::set<const Resource*, ByIdAndKind> resources_used_by(const Level& level);

/// Cooks every resource that a level uses, and hands their files to `destination`.
///
/// A large resource has a file of its own. Small ones go with others of the same level, in packs
/// that an added or removed resource leaves mostly unchanged. Equal bytes are stored once.
StoredResources write_resource_files(const Levels& levels, ResourceCooker& cooker,
                                     std::span<Compressor> compressors, Destination& destination,
                                     BakeContext& context, const Diagnostics& diagnostics);

}  // namespace worldbake::baker
