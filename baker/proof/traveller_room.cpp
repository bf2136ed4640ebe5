// Sizes the room for the objects that a game takes away from their chunks.
//
// The baker cannot know which those will be. So the runtime loads the nearest that fit, and the
// default is a room in which any one family fits, and a crowd of ordinary ones.

#include <algorithm>
#include <map>

#include "baker/proof/proof.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

namespace plan = detail::plan;

static_assert(TravelNeeds::largest_family <= plan::usual_travellers);

constexpr std::uint64_t most_default_family_bytes = 4 * 1024 * 1024;

/// By default there is room for the resources of a few of the largest families, within these sizes.
constexpr std::uint64_t default_families = 4;
constexpr std::uint64_t least_room_bytes = 1024 * 1024;
constexpr std::uint64_t most_room_bytes = 16 * 1024 * 1024;

/// What some resources take, in the buffer and on the GPU.
struct ResourceBytes {
  std::uint64_t bytes = 0;
  std::uint64_t gpu_bytes = 0;
};

/// Calls `visit(const Chunk&)` for each chunk and prefab that is not always loaded.
template <class Visit>
void for_each_home(const Levels& levels, Visit visit) {
  for (const Level& level : levels) {
    const auto offer = [&](const auto& entry) {
      if (entry.second.summary.travel.object_count != 0 &&
          (level.role != LevelRole::resident || entry.second.is_on_demand)) {
        visit(entry.second);
      }
    };
    std::ranges::for_each(level.chunks, offer);
    std::ranges::for_each(level.prefabs, offer);
  }
}

/// In a world with one level and no streaming, there is nowhere to travel to.
bool has_room_to_travel(const Levels& levels) {
  const auto streams = [](const auto& entry) { return !entry.second.loads_with_level; };
  return levels.size() > 2 || std::ranges::any_of(levels, [&](const Level& level) {
           return std::ranges::any_of(level.chunks, streams);
         });
}

ResourceBytes bytes_of_resources(const ResourceSet& resources, const StoredParts& parts) {
  ResourceBytes sum;
  for (const Resource* resource : with_needs(resources)) {
    const std::uint64_t size = parts.resources.at(resource).record.blob.memory_size;
    sum.bytes += delivery_of(*resource) == Delivery::whole ? plan::streamed_block(size) : 0;
    sum.gpu_bytes += delivery_of(*resource) == Delivery::to_gpu ? size : 0;
  }
  return sum;
}

/// The resources that travellers name, less those that are resident or that load on demand.
ResourceSet resources_to_take(const Levels& levels, std::span<const LevelTables> tables) {
  const detail::Directory resident = tables.front().directory();
  ResourceSet resources;
  const auto take = [&](const Resource* resource) {
    const std::uint32_t kept = resident.find_resource(resource->id, resource->kind);
    if (kept == detail::no_index || resident.resources[kept].is_streamed != 0) {
      resources.insert(resource);
    }
  };
  for_each_home(levels, [&](const Chunk& home) {
    for (const Resource* resource : home.resources) {
      if (std::ranges::binary_search(home.summary.travel.resources,
                                     detail::request_key(resource->id.value, resource->kind))) {
        take(resource);
      }
    }
  });
  // What an overlay's changes name loads with their level, which the changed objects can leave.
  for (const Level& level : levels) {
    if (level.role != LevelRole::resident && level.name.name != detail::replacements_level_name) {
      std::ranges::for_each(level.resident_resources, take);
    }
  }
  return resources;
}

ResourceBytes largest_family(const Levels& levels, const ResourceSet& taken,
                             const StoredParts& parts) {
  std::map<std::uint64_t, const Resource*> by_key;
  for (const Resource* resource : taken) {
    by_key.emplace(detail::request_key(resource->id.value, resource->kind), resource);
  }
  std::set<std::vector<std::uint64_t>> families;
  for_each_home(levels, [&](const Chunk& home) {
    const auto& own = home.summary.travel.resources_by_family;
    families.insert(own.begin(), own.end());
  });
  ResourceBytes largest;
  for (const std::vector<std::uint64_t>& keys : families) {
    ResourceSet resources;
    for (const std::uint64_t key : keys) {
      if (const auto found = by_key.find(key); found != by_key.end()) {
        resources.insert(found->second);
      }
    }
    const ResourceBytes own = bytes_of_resources(resources, parts);
    largest = {std::max(largest.bytes, own.bytes), std::max(largest.gpu_bytes, own.gpu_bytes)};
  }
  return largest;
}

/// No room is ever larger than all that could be put in it.
std::uint64_t size_of_room(const Settings& settings, std::uint64_t largest, std::uint64_t all) {
  const std::uint64_t several =
      std::clamp(default_families * largest, least_room_bytes, most_room_bytes);
  return std::min(all, settings.traveller_size.value_or(std::max(largest, several)));
}

void size_copies(const Model& model, const StoredParts& parts, std::span<const LevelTables> tables,
                 detail::SceneExtras& extras) {
  TravelNeeds all;
  for_each_home(model.levels, [&](const Chunk& home) {
    const TravelNeeds& own = home.summary.travel;
    // Any number of copies of a prefab can be spawned.
    const std::uint64_t times = home.is_prefab ? model.settings.max_spawned / own.object_count : 1;
    all.object_count += times * own.object_count;
    all.total_bytes += times * own.total_bytes;
    all.largest_bytes = std::max(all.largest_bytes, own.largest_bytes);
    for (const detail::BlobRecord& page :
         home.is_prefab ? std::span<const detail::BlobRecord>() : parts.chunks.at(&home).pages) {
      extras.page_bytes = std::max(extras.page_bytes, page.memory_size);
    }
  });
  for (const LevelTables& level : tables) {
    for (const Blob& page : level.prefab_pages) {
      extras.page_bytes = std::max(extras.page_bytes, page.record.memory_size);
    }
  }
  const Settings& settings = model.settings;
  const std::uint64_t count = std::min<std::uint64_t>(
      all.object_count,
      settings.max_travellers.value_or(
          model.overlay || has_room_to_travel(model.levels) ? plan::usual_travellers : 0));
  const std::uint64_t family = std::min(
      all.largest_bytes, std::max(most_default_family_bytes, settings.traveller_size.value_or(0)));
  const std::uint64_t usual =
      count != 0 ? std::min(all.total_bytes / all.object_count, family) * count + family : 0;
  extras.max_travellers = static_cast<std::uint32_t>(count);
  extras.family_bytes = static_cast<std::uint32_t>(plan::block(family));
  extras.copy_bytes = plan::block(std::min(
      all.total_bytes, count != 0 ? std::max(usual, settings.traveller_size.value_or(0)) : 0));
}

}  // namespace

ResourceSet size_traveller_room(const Model& model, const StoredParts& parts,
                                std::span<const LevelTables> levels, detail::SceneExtras& extras) {
  size_copies(model, parts, levels, extras);
  ResourceSet resources = extras.max_travellers != 0 || model.overlay
                              ? resources_to_take(model.levels, levels)
                              : ResourceSet();
  const ResourceBytes all = bytes_of_resources(resources, parts);
  const ResourceBytes largest = largest_family(model.levels, resources, parts);
  extras.resource_bytes = size_of_room(model.settings, largest.bytes, all.bytes);
  extras.gpu_bytes = size_of_room(model.settings, largest.gpu_bytes, all.gpu_bytes);
  return resources;
}

}  // namespace worldbake::baker
