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

/// Builds the pages of a chunk or a prefab. An object that is past the size limit is reported.
/// With a catalogue, the pages take shared values.
std::vector<Blob> build_pages(const OpenChunk& chunk, std::uint32_t page_size,
                              const Catalogue* shared, Compressor& compressor,
                              Diagnostics& diagnostics);

/// Appends the text behind each hash in a chunk's pages, except for the names of resources and
/// prefabs.
void list_names(const OpenChunk& chunk, bool strip_names, std::vector<std::string_view>& names);

/// Says in which file, and where in it, a chunk's pages are stored.
struct StoredChunk {
  std::uint64_t file = 0;
  std::uint64_t file_size = 0;
  std::vector<detail::BlobRecord> pages;

  static auto members(auto& self) { return tie_members<3>(self); }
};

OutputFile encode_chunk(const OpenChunk& chunk, const EncodingOptions& encoding,
                        const Catalogue* shared, Compressor& compressor, StoredChunk& baked,
                        Diagnostics& diagnostics);

}  // namespace worldbake::baker
