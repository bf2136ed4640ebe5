// Sizes the two rooms for what loads on demand, one in the buffer and one on the GPU.
//
// The baker cannot know what a game will ask for together. So the runtime refuses what does not
// fit, and all that is proven here is that each request fits on its own.

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/proof/proof.hpp"
#include "formats/file/on_demand_blocks.hpp"

namespace worldbake::baker {
namespace {

namespace plan = detail::plan;
using detail::Directory;
using detail::ResourceHome;

/// By default a room holds the largest request twice, so that a game can load one language before
/// it lets go of another. It also holds this share of all that there is, and this many bytes.
constexpr std::uint64_t default_share = 8;
constexpr std::uint64_t least_default_bytes = 1024 * 1024;

/// What some things take while they are loaded on demand.
struct Footprint {
  std::uint64_t bytes = 0;
  std::uint64_t gpu_bytes = 0;

  void add_block(const detail::BlobRecord& blob) {
    bytes += plan::streamed_block(blob.memory_size);
  }

  void add(const detail::ResourceRecord& resource) {
    if (resource.home == ResourceHome::gpu) {
      gpu_bytes += resource.blob.memory_size;
    } else if (resource.home == ResourceHome::buffer) {
      add_block(resource.blob);
    }
  }
};

/// What a ticket for one unit takes in empty rooms, with all that the unit depends on.
Footprint footprint_of(const Directory& directory, std::uint32_t root) {
  Footprint footprint;
  std::set<std::uint32_t> units{root};
  std::set<std::uint32_t> resources;
  for (std::vector<std::uint32_t> pending{root}; !pending.empty();) {
    const std::uint32_t unit = pending.back();
    pending.pop_back();
    for (const detail::BlobRecord& page : directory.unit(unit).pages.of(directory.pages)) {
      footprint.add_block(page);
    }
    for (const std::uint32_t name : directory.resources_of(unit)) {
      const std::uint32_t owner = directory.owner_of(name);
      if (directory.resources[owner].is_on_demand != 0 && resources.insert(owner).second) {
        footprint.add(directory.resources[owner]);
      }
    }
    for (const std::uint32_t needed : directory.dependencies_of(unit)) {
      if (directory.unit(needed).is_on_demand != 0 && units.insert(needed).second) {
        pending.push_back(needed);
      }
    }
  }
  return footprint;
}

void report_misfit(const LevelTables& level, std::uint32_t unit, std::uint64_t bytes,
                   const SizeSetting& room, Diagnostics& diagnostics) {
  const Directory directory = level.directory();
  const Mention source = level.source_of(unit);
  const char* kind = directory.is_chunk(unit)     ? "chunk"
                     : directory.is_request(unit) ? "resource"
                                                  : "prefab";
  diagnostics.error(source.place,
                    fmt::format("the {} {} can never be loaded: it needs {} ({}), and "
                                "on_demand_size is {}",
                                kind, quote(source.name), readable_size(bytes),
                                counted(bytes, "byte"), readable_size(*room.bytes)),
                    {{room.place, "raise this, or leave it out for a size that suits the world"}});
}

/// The largest footprint of any one ticket in a level, in each of the two rooms.
Footprint check_requests(const LevelTables& level, const SizeSetting& room,
                         Diagnostics& diagnostics) {
  const Directory directory = level.directory();
  Footprint largest;
  for (std::uint32_t unit = directory.unit_count(); unit-- > 0;) {
    const Footprint own =
        directory.unit(unit).is_on_demand != 0 ? footprint_of(directory, unit) : Footprint();
    largest.bytes = std::max(largest.bytes, own.bytes);
    largest.gpu_bytes = std::max(largest.gpu_bytes, own.gpu_bytes);
    if (const std::uint64_t most = std::max(own.bytes, own.gpu_bytes);
        room.bytes && most > *room.bytes) {
      report_misfit(level, unit, most, room, diagnostics);
    }
  }
  return largest;
}

/// No room is ever larger than all that could be put in it.
std::uint64_t size_of_room(const SizeSetting& room, std::uint64_t largest, std::uint64_t all) {
  return std::min(
      all, room.bytes.value_or(std::max({2 * largest, all / default_share, least_default_bytes})));
}

}  // namespace

void size_on_demand_rooms(std::span<LevelTables> levels, const Settings& settings,
                          detail::WorldExtras& extras, Diagnostics& diagnostics) {
  detail::OnDemandTotals all;
  Footprint largest;
  for (const LevelTables& level : levels) {
    all.add(level.level->role, level.directory());
    const Footprint own = check_requests(level, settings.on_demand_size, diagnostics);
    largest.bytes = std::max(largest.bytes, own.bytes);
    largest.gpu_bytes = std::max(largest.gpu_bytes, own.gpu_bytes);
  }
  extras.on_demand_bytes = size_of_room(settings.on_demand_size, largest.bytes, all.bytes.sum());
  extras.on_demand_blocks = static_cast<std::uint32_t>(all.blocks.sum());
  extras.on_demand_gpu_bytes =
      size_of_room(settings.on_demand_size, largest.gpu_bytes, all.gpu_bytes.sum());
  if (extras.on_demand_bytes != all.bytes.sum()) {
    return;
  }
  for (LevelTables& level : levels) {
    all.place(level.level->role, level.directory(), [&](std::size_t slot, std::uint64_t offset) {
      level.make_room_for_places();
      level.places[slot] = offset;
    });
  }
}

}  // namespace worldbake::baker
