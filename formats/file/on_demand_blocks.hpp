#pragma once

#include <cstddef>
#include <cstdint>

#include "formats/file/directory.hpp"
#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

/// Adds up all that the levels which can be loaded together could load on demand.
struct OnDemandTotals {
  plan::Total bytes;
  plan::Total blocks;
  plan::Total gpu_bytes;

  void add(LevelRole role, const Directory& directory) {
    std::uint64_t own_bytes = 0;
    std::uint64_t own_blocks = 0;
    std::uint64_t own_gpu_bytes = 0;
    for_each_block(directory, [&](std::size_t /*slot*/, std::uint64_t size) {
      own_bytes += size;
      ++own_blocks;
    });
    for (const ResourceRecord& each : directory.resources) {
      const bool counts = each.is_on_demand != 0 && each.home == ResourceHome::gpu;
      own_gpu_bytes += counts ? each.blob.memory_size : 0;
    }
    bytes.add(role, own_bytes);
    blocks.add(role, own_blocks);
    gpu_bytes.add(role, own_gpu_bytes);
  }

  /// In a room that holds them all, each block has a place of its own, so that no order of requests
  /// can leave useless gaps. The resident level's come first, then an air lock's, and then an
  /// ordinary level's. This calls `set_place(slot, offset)` for each block of one level.
  template <class SetPlace>
  void place(LevelRole role, const Directory& directory, SetPlace set_place) const {
    std::uint64_t offset = (role != LevelRole::resident ? bytes.of_resident() : 0) +
                           (role == LevelRole::ordinary ? bytes.of_airlock() : 0);
    for_each_block(directory, [&](std::size_t slot, std::uint64_t size) {
      set_place(slot, offset);
      offset += size;
    });
  }

 private:
  /// Calls `visit(slot, size)` for each page and resource that goes in the buffer's room.
  template <class Visit>
  static void for_each_block(const Directory& directory, Visit visit) {
    const std::uint32_t unit_count = directory.unit_count();
    for (std::uint32_t index = 0; index < unit_count; ++index) {
      const ChunkRecord& unit = directory.unit(index);
      for (std::size_t page = unit.pages.first; unit.is_on_demand != 0 && page < unit.pages.end();
           ++page) {
        visit(page, plan::streamed_block(directory.pages[page].memory_size));
      }
    }
    for (std::size_t index = 0; index < directory.resources.size(); ++index) {
      const ResourceRecord& resource = directory.resources[index];
      if (resource.is_on_demand != 0 && resource.home == ResourceHome::buffer) {
        visit(directory.pages.size() + index, plan::streamed_block(resource.blob.memory_size));
      }
    }
  }
};

}  // namespace worldbake::detail
