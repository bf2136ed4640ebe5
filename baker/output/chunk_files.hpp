#pragma once

#include <map>
#include <span>

#include "baker/destination/destination.hpp"
#include "baker/encoding/chunk_encoder.hpp"

namespace worldbake::baker {

using StoredChunks = std::map<const Chunk*, StoredChunk>;

/// Thrown when the file of a chunk that was carried over is neither in the folder nor in the cache.
struct CarriedChunkIsLost {};

/// Gives each chunk its key, and hands its file to `destination`: as the folder has it, from the
/// cache, or built. A shard leaves out those that are not its own.
StoredChunks write_chunk_files(std::vector<Chunk*> chunks, const ObjectIndex& objects,
                               const EncodingOptions& encoding, std::span<Compressor> compressors,
                               Destination& destination, BakeContext& context,
                               Diagnostics& diagnostics);

}  // namespace worldbake::baker
