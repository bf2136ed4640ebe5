#include "baker/output/saves/scene_tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "baker/encoding/head_cutter.hpp"
#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

namespace plan = detail::plan;

/// By default, the state store holds this many spawned objects for each that can be loaded.
constexpr std::uint64_t spawns_for_each_loaded = 4;

/// By default, this much scenery can have moved at once, and a share of the rest.
constexpr std::uint64_t least_moved_scenery = 1024;
constexpr std::uint64_t share_of_moved_scenery = 256;

constexpr std::size_t sampled_chunks = 16;

/// Adds up a count for the resident level, the largest ordinary level and the largest air lock,
/// which can be loaded together.
template <class CountOf>
std::uint32_t most_at_once(std::span<const LevelTables> levels, CountOf count_of) {
  std::array<std::uint64_t, 3> by_role{};
  for (const LevelTables& level : levels) {
    std::uint64_t& most = by_role[static_cast<std::size_t>(level.level->role)];
    most = std::max(most, count_of(level.object_counts));
  }
  return static_cast<std::uint32_t>(by_role[0] + by_role[1] + by_role[2]);
}

template <class Visit>
void for_each_prefab_object(const Levels& levels, Visit visit) {
  for (const Level& level : levels) {
    for (const auto& [name, prefab] : level.prefabs) {
      std::ranges::for_each(prefab.objects, visit);
    }
  }
}

std::vector<detail::TypeCount> count_types(const Model& model, const SchemaTables& schema,
                                           std::span<const LevelTables> levels,
                                           std::uint64_t max_travellers) {
  std::vector<std::uint64_t> in_world(model.schema.types.size());
  for (const Level& level : model.levels) {
    for (const auto& [name, chunk] : level.chunks) {
      for (const TypeGroup& group : chunk.summary.groups) {
        in_world[group.type] += group.ids.size() + group.scenery_count;
      }
    }
  }
  std::vector<detail::TypeCount> counts(static_cast<std::size_t>(
      std::ranges::count(schema.types, Kind::object, &detail::TypeRecord::kind)));
  for (const Type* type : model.schema.records) {
    if (type->kind == Kind::object) {
      const std::uint64_t loaded = most_at_once(levels, [&](const auto& level) {
        const auto found = level.by_type.find(type->number);
        return found != level.by_type.end() ? found->second : 0;
      });
      counts[schema.indices[type->number]].baked = static_cast<std::uint32_t>(
          std::max(loaded, std::min(loaded + max_travellers, in_world[type->number])));
    }
  }
  for_each_prefab_object(model.levels, [&](const PackedObject* object) {
    counts[schema.indices[object->type()->number]].spawned = model.settings.max_spawned;
  });
  return counts;
}

/// How many objects a world has that can change, and the room that their saved fields take.
struct Census {
  std::uint64_t saved_objects = 0;  ///< The named objects that have saved fields.
  std::uint64_t in_named_families = 0;
  std::uint64_t named_bytes = 0;
  std::uint64_t copies_bytes = 0;  ///< Enough to remove every copy.
  std::uint64_t scenery_bytes = 0;
  std::uint64_t largest_scenery = 0;
  std::uint64_t largest_spawned = 0;
  std::uint64_t largest_spawned_scenery = 0;
};

Census take_census(const Levels& levels, const RuleTable& rules) {
  const auto bytes_of = [&](const TypeGroup& group) {
    return std::min(saved_bytes(group, rules), plan::largest_state);
  };
  Census census;
  const auto raise = [](std::uint64_t& most, bool applies, std::uint64_t bytes) {
    most = std::max(most, applies ? bytes : 0);
  };
  for (const Level& level : levels) {
    for (const auto& [name, chunk] : level.chunks) {
      census.in_named_families += chunk.summary.travel.object_count;
      for (const TypeGroup& group : chunk.summary.groups) {
        const std::uint64_t bytes = bytes_of(group);
        census.saved_objects += bytes != 0 ? group.ids.size() : 0;
        census.named_bytes += group.ids.size() * bytes;
        census.scenery_bytes += group.scenery_count * bytes;
        raise(census.largest_scenery, group.scenery_count != 0, bytes);
      }
    }
    for (const TypeGroup& group : level.changed_objects) {
      census.saved_objects += group.ids.size();
      census.named_bytes += group.ids.size() * bytes_of(group);
    }
    for (const detail::CopyGroupRecord& group : level.copy_groups) {
      census.copies_bytes += plan::block_header_bytes + detail::align_up(group.size, 8);
    }
    for (const auto& [name, prefab] : level.prefabs) {
      for (const TypeGroup& group : prefab.summary.groups) {
        raise(census.largest_spawned, !group.ids.empty(), bytes_of(group));
        raise(census.largest_spawned_scenery, group.scenery_count != 0, bytes_of(group));
      }
    }
  }
  return census;
}

/// The default store keeps room for every saved field, and has more for moves and spawns to share.
/// That share depends on no size of a field, so no patch that keeps every value makes it smaller.
void size_state_store(const Settings& settings, const Census& census, detail::SceneRecord& record,
                      detail::SceneExtras& extras) {
  const std::uint64_t loaded_spawns = extras.has_prefabs != 0 ? record.max_spawned : 0;
  extras.largest_spawned_bytes = census.largest_spawned;
  extras.saved_spawns = spawns_for_each_loaded * loaded_spawns;
  // Changes to scenery last only while the scenery is loaded.
  const std::uint64_t loaded = std::uint64_t{record.max_loaded} + extras.max_travellers;
  extras.reserved_bytes = census.named_bytes + census.copies_bytes +
                          std::min(census.scenery_bytes, census.largest_scenery * loaded) +
                          census.largest_spawned * extras.saved_spawns +
                          census.largest_spawned_scenery * loaded_spawns;
  const bool has_lasting_objects =
      extras.named_count != 0 || extras.has_prefabs != 0 || census.copies_bytes != 0;
  const std::uint64_t records =
      (has_lasting_objects ? plan::spare_moves : 0) + census.saved_objects + extras.saved_spawns;
  extras.default_state_size = extras.reserved_bytes + records * plan::parked_bytes;
  record.state_size = static_cast<std::uint32_t>(
      std::min(settings.state_size.value_or(extras.default_state_size), plan::largest_state));
}

/// By default, as many named objects can be away from their places at once as the store can record.
std::uint32_t count_movable(const Settings& settings, const Census& census,
                            const detail::SceneRecord& record, const detail::SceneExtras& extras) {
  const std::uint64_t recorded =
      plan::store_limits(extras, record.state_size).shared_bytes / plan::parked_bytes;
  const std::uint64_t family_size =
      extras.named_count != 0 ? (census.in_named_families - 1) / extras.named_count + 1 : 0;
  const std::uint64_t usual = std::min(census.in_named_families, recorded * family_size) +
                              least_moved_scenery + record.max_loaded / share_of_moved_scenery;
  return static_cast<std::uint32_t>(
      std::min<std::uint64_t>(settings.max_moved.value_or(usual), record.max_loaded));
}

void count_loaded(std::span<const LevelTables> levels, detail::SceneRecord& record,
                  detail::SceneExtras& extras) {
  record.max_loaded = most_at_once(levels, [](const ObjectCounts& level) { return level.total; });
  extras.page_count = most_at_once(levels, [](const ObjectCounts& level) { return level.pages; });
  // Only a page's last block can have empty slots, and a group is cut only where a block ends.
  const auto full_blocks = static_cast<std::uint32_t>(record.max_loaded / plan::slots_per_block);
  extras.block_count = extras.page_count + full_blocks;
  extras.run_count =
      most_at_once(levels, [](const ObjectCounts& level) { return level.groups; }) + full_blocks;
}

/// Chooses cells that hold a handful of objects. The size is a power of two, so that an edit seldom
/// changes it.
float choose_cell_size(const Levels& levels) {
  std::vector<const Chunk*> chunks;
  for (const Level& level : levels) {
    for (const auto& [name, chunk] : level.chunks) {
      if (chunk.summary.usual_gap > 0) {
        chunks.push_back(&chunk);
      }
    }
  }
  std::ranges::stable_sort(chunks, std::greater(),
                           [](auto* chunk) { return chunk->summary.object_count(); });
  std::vector<double> gaps;
  for (const Chunk* chunk : std::span(chunks).first(std::min(sampled_chunks, chunks.size()))) {
    gaps.push_back(chunk->summary.usual_gap);
  }
  std::ranges::sort(gaps);
  const int exponent = gaps.empty() ? 3 : std::ilogb(gaps[gaps.size() / 2]) + 2;
  return std::ldexp(1.0F, std::clamp(exponent, -4, 16));
}

}  // namespace

SceneTables make_scene_tables(const Model& model, const SchemaTables& schema,
                              std::span<const LevelTables> levels, std::string_view travel_level,
                              detail::SceneExtras& extras, const Workers& workers,
                              std::span<Compressor> compressors, Diagnostics& diagnostics) {
  const RuleTable rules(*model.inherited, schema, diagnostics);
  const HomeTables homes = list_homes(model.levels, levels, schema);
  SceneTables tables{{},
                     count_types(model, schema, levels, extras.max_travellers),
                     make_objects_file(model, schema, rules, homes, travel_level)};
  detail::SceneRecord& record = tables.record;
  if (tables.file) {
    tables.file = cut_head(std::move(*tables.file), workers, compressors);
    record.file = tables.file->name.content_hash();
    record.head_checksum = tables.file->header.head_checksum;
    record.head_size = tables.file->header.head_size;
  }
  record.rule_count = size_of(rules.rules);
  record.switch_count = size_of(list_switches(model.levels));
  record.object_type_count = size_of(tables.type_counts);
  record.max_spawned = model.settings.max_spawned;
  record.cell_size = choose_cell_size(model.levels);
  extras.named_count = size_of(homes.ids);
  extras.layer_count = size_of(homes.layer_names);
  extras.has_prefabs = std::ranges::any_of(homes.homes, &detail::HomeRecord::is_prefab) ? 1 : 0;
  count_loaded(levels, record, extras);
  const Census census = take_census(model.levels, rules);
  size_state_store(model.settings, census, record, extras);
  extras.max_moved = count_movable(model.settings, census, record, extras);
  return tables;
}

}  // namespace worldbake::baker
