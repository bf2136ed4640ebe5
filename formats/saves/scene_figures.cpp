#include "formats/saves/scene_figures.hpp"

#include <algorithm>

#include "formats/saves/scene_plan.hpp"

namespace worldbake::detail {
namespace {

/// A bake of format version 1 has no extras. These bounds follow from what it does say, and leave
/// room for any state that it could hold. Nothing in such a bake travels.
void derive_extras(const Head& manifest, SceneFigures& figures) {
  constexpr std::uint64_t first_move_bytes = 64;
  SceneRecord& record = figures.record;
  SceneExtras& extras = figures.extras;
  plan::Total total;
  for (const LevelRecord& level : manifest.table<LevelRecord>(Tag::levels)) {
    total.add(level.role, level.page_count);
  }
  const std::uint64_t objects = record.max_loaded;
  const std::uint64_t pages = std::min(total.sum(), objects);
  const std::uint64_t blocks = std::min(pages + objects / plan::slots_per_block, objects);
  extras.page_count = static_cast<std::uint32_t>(pages);
  extras.block_count = static_cast<std::uint32_t>(blocks);
  extras.run_count =
      static_cast<std::uint32_t>(std::min(blocks + pages * record.object_type_count, objects));
  extras.max_moved = record.max_loaded;
  extras.layer_count = 1;
  const auto is_spawned = [](TypeCount each) { return each.spawned != 0; };
  extras.has_prefabs = std::ranges::any_of(figures.type_counts, is_spawned) ? 1 : 0;
  extras.default_state_size = plan::largest_state + 1;
  const std::uint64_t records =
      record.state_size / first_move_bytes + (extras.has_prefabs != 0 ? record.max_spawned : 0);
  record.state_size = static_cast<std::uint32_t>(std::min(
      records * plan::parked_bytes + record.state_size % first_move_bytes, plan::largest_state));
}

bool are_plausible(const SceneRecord& record, const SceneExtras& extras) {
  constexpr std::uint64_t absurd = std::uint64_t{1} << 48U;
  return plan::block_count(record, extras) * plan::slots_per_block < no_index &&
         record.state_size <= plan::largest_state && record.cell_size > 0 &&
         extras.reserved_bytes <= extras.default_state_size && extras.layer_count != 0 &&
         (extras.copy_bytes | extras.resource_bytes | extras.largest_spawned_bytes) < absurd;
}

}  // namespace

std::optional<SceneFigures> SceneFigures::open(const Head& manifest, const SchemaView& schema) {
  const auto records = manifest.table<SceneRecord>(Tag::scene);
  const auto counts = manifest.table<TypeCount>(Tag::type_counts);
  const auto is_object = [](const TypeRecord& type) { return type.kind == Kind::object; };
  if (records.empty() || counts.size() != records[0].object_type_count ||
      counts.size() > schema.types.size() ||
      std::ranges::any_of(schema.types.subspan(counts.size()), is_object)) {
    return std::nullopt;
  }
  const auto extras = manifest.table<SceneExtras>(Tag::scene_extras);
  SceneFigures figures{records[0], extras.empty() ? SceneExtras() : extras[0], counts,
                       extras.empty()};
  if (figures.is_version_1) {
    derive_extras(manifest, figures);
  }
  return are_plausible(figures.record, figures.extras) ? std::optional(figures) : std::nullopt;
}

}  // namespace worldbake::detail
