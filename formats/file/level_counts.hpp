#pragma once

#include "formats/file/directory.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

/// Sets all that a manifest says of a level which follows from the lengths of its tables, and from
/// what loads with it.
inline void count_level(const Directory& directory, LevelRecord& record, LevelExtras& extras) {
  const auto count = [](const auto& table) { return static_cast<std::uint32_t>(table.size()); };
  record.chunk_count = count(directory.chunks);
  record.page_count = count(directory.pages);
  record.resource_count = count(directory.resources);
  record.layer_count = count(directory.layers);
  record.pool_count = count(directory.pools);
  extras.other_units = directory.unit_count() - record.chunk_count;
  record.fixed_bytes = 0;
  for (const std::span<const ChunkRecord> table : {directory.chunks, directory.prefabs}) {
    for (const ChunkRecord& unit : table) {
      for (const BlobRecord& page : unit.pages.of(directory.pages)) {
        record.fixed_bytes += unit.loads_with_level != 0 ? plan::block(page.memory_size) : 0;
      }
    }
  }
  for (const ResourceRecord& each : directory.resources) {
    const bool is_fixed = each.is_streamed == 0 && each.home == ResourceHome::buffer;
    record.fixed_bytes += is_fixed ? plan::block(each.blob.memory_size) : 0;
  }
}

}  // namespace worldbake::detail
