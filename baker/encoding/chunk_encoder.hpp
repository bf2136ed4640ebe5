#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "baker/base/support/members.hpp"
#include "baker/encoding/encoding_options.hpp"
#include "baker/encoding/file_writer.hpp"
#include "baker/encoding/pages/catalogue.hpp"
#include "baker/model/levels/open_chunk.hpp"

namespace worldbake::baker {

struct EncodedObjects {
  std::vector<Blob> pages;
  /// The text behind each hash in the pages, except for the names of resources and prefabs.
  std::vector<std::string_view> names;
};

/// Builds the pages of a linked chunk or prefab. An object that is past the size limit is reported.
/// With a catalogue, the pages take shared values.
EncodedObjects encode_objects(const Chunk& chunk, const ObjectIndex& world,
                              const EncodingOptions& encoding, const Catalogue* shared,
                              Compressor& compressor, Diagnostics& diagnostics);

/// Says in which file, and where in it, a chunk's pages are stored.
struct StoredChunk {
  std::uint64_t file = 0;
  std::uint64_t file_size = 0;
  std::vector<detail::BlobRecord> pages;

  static auto members(auto& self) { return tie_members<3>(self); }
};

OutputFile encode_chunk(const Chunk& chunk, const ObjectIndex& world,
                        const EncodingOptions& encoding, const Catalogue* shared,
                        Compressor& compressor, StoredChunk& baked, Diagnostics& diagnostics);

}  // namespace worldbake::baker
