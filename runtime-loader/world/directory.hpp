#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "formats/file/container.hpp"
#include "formats/file/level_records.hpp"

namespace worldbake::detail {

/// A view of a level file's head: what the level is made of, and where each part lies.
struct Directory {
  Head head;
  std::span<const ChunkRecord> chunks;        ///< By name.
  std::span<const ChunkRecord> prefabs;       ///< By key.
  std::span<const BlobRecord> pages;          ///< Those of the chunks, then of the prefabs.
  std::span<const ResourceRecord> resources;  ///< By id, then kind.
  std::span<const std::uint32_t> links;
  std::string_view text;

  /// Nothing if its tables do not agree with each other.
  static std::optional<Directory> open(const Head& head);

  std::string_view name_of(std::uint32_t chunk) const { return chunks[chunk].name.of(text); }

  /// These give `no_index` or null if there is none.
  std::uint32_t find_chunk(std::string_view name) const;
  std::uint32_t find_resource(Id id, ResourceKind kind) const;
  const ChunkRecord* find_prefab(Id id) const;
};

}  // namespace worldbake::detail
