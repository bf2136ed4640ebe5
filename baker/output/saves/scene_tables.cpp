#include "baker/output/saves/scene_tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/saves/scene_plan.hpp"

namespace worldbake::baker {
namespace {

namespace plan = detail::plan;

/// The default state store has room to move or destroy this many objects that have no saved field.
constexpr std::uint64_t spare_placements = 4096;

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
                                           std::span<const LevelTables> levels) {
  std::vector<detail::TypeCount> counts(static_cast<std::size_t>(
      std::ranges::count(schema.types, Kind::object, &detail::TypeRecord::kind)));
  for (const Type* type : model.schema.records) {
    if (type->kind == Kind::object) {
      counts[schema.indices[type->number]].baked = most_at_once(levels, [&](const auto& level) {
        const auto found = level.by_type.find(type->number);
        return found != level.by_type.end() ? found->second : 0;
      });
    }
  }
  for_each_prefab_object(model.levels, [&](const PackedObject* object) {
    counts[schema.indices[object->type()->number]].spawned = model.settings.max_spawned;
  });
  return counts;
}

/// The default store has room to change every saved field, and to move or destroy each object that
/// has one.
std::uint64_t default_state_size(const Model& model, const RuleTable& rules,
                                 const detail::SceneRecord& record) {
  const auto capped = [](std::uint64_t bytes) { return std::min(bytes, plan::largest_state); };
  std::uint64_t named = 0;
  std::uint64_t scenery = 0;
  std::uint64_t largest_scenery = 0;
  std::uint64_t largest_spawned = 0;
  for (const Level& level : model.levels) {
    for (const auto& [name, chunk] : level.chunks) {
      for (const TypeGroup& group : chunk.summary.groups) {
        const std::uint64_t bytes = capped(saved_bytes(group, rules));
        named += bytes != 0 ? group.ids.size() * (bytes + plan::placement_block_bytes) : 0;
        scenery += group.scenery_count * bytes;
        largest_scenery = std::max(largest_scenery, group.scenery_count != 0 ? bytes : 0);
      }
    }
    for (const auto& [name, prefab] : level.prefabs) {
      for (const TypeGroup& group : prefab.summary.groups) {
        largest_spawned = std::max(largest_spawned, capped(saved_bytes(group, rules)));
      }
    }
  }
  // Changes to scenery last only while the scenery is loaded.
  return named + std::min(scenery, largest_scenery * record.max_loaded) +
         largest_spawned * record.max_spawned + spare_placements * plan::placement_block_bytes;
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

SceneTables make_scene_tables(const Model& model, std::span<const LevelTables> levels,
                              Diagnostics& diagnostics) {
  const SchemaTables schema(model.schema);
  const RuleTable rules(*model.inherited, schema, diagnostics);
  const std::vector<detail::SwitchRecord> switches = list_switches(model.levels);
  SceneTables tables{
      {}, count_types(model, schema, levels), make_objects_file(model, schema, rules, switches)};
  detail::SceneRecord& record = tables.record;
  if (tables.file) {
    record.file = tables.file->name.content_hash();
    record.head_checksum = tables.file->header.head_checksum;
    record.head_size = tables.file->header.head_size;
  }
  record.rule_count = size_of(rules.rules);
  record.switch_count = size_of(switches);
  record.object_type_count = size_of(tables.type_counts);
  record.max_loaded = most_at_once(levels, [](const ObjectCounts& level) { return level.total; });
  record.max_spawned = model.settings.max_spawned;
  record.state_size = static_cast<std::uint32_t>(
      std::min(model.settings.state_size.value_or(default_state_size(model, rules, record)),
               plan::largest_state));
  record.cell_size = choose_cell_size(model.levels);
  return tables;
}

}  // namespace worldbake::baker
