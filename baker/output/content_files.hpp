#pragma once

// The files that hold a world's resources and chunks. They can be far larger than memory, so each
// goes to the destination as soon as it is made.

#include <optional>
#include <span>
#include <vector>

#include "baker/directory/level_tables.hpp"
#include "baker/resources/bundle_plan.hpp"

namespace worldbake::baker {

/// Writes each bundle that the output folder lacks, and gives the record of every used resource.
StoredResources write_resource_files(CookedResources cooked, ResourceCooker& cooker,
                                     std::span<Compressor> compressors, Destination& destination,
                                     BakeContext& context);

/// Gives each chunk its cache key, and hands its file to `destination`: as the folder has it, from
/// the cache, or newly built. A shard leaves out the chunks that are not its own.
///
/// The result is empty if a chunk that was carried over is neither in the folder nor in the cache.
/// Its objects were not made, so its file cannot be built.
std::optional<StoredChunks> write_chunk_files(
    std::vector<Chunk*> chunks, const ObjectIndex& objects, const EncodingOptions& encoding,
    const Catalogue* shared, std::span<Compressor> compressors, Destination& destination,
    BakeContext& context, Diagnostics& diagnostics);

}  // namespace worldbake::baker
