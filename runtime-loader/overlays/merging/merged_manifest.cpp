// Adds up the figures of a merged bake, and writes its manifest. A bound on what can be loaded at
// once is the sum of the parts' bounds, and of the surplus that none of them foresaw.

#include <algorithm>

#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/overlays/merging/merge.hpp"
#include "runtime-loader/overlays/support/head_writer.hpp"

namespace worldbake::detail {
namespace {

template <class Number>
void raise_to(Number& most, std::type_identity_t<Number> other) {
  most = std::max(most, other);
}

/// A count that is too large for its record stays too large, so that a scene refuses it.
void add_count(std::uint32_t& count, std::uint64_t more) {
  count = static_cast<std::uint32_t>(std::min<std::uint64_t>(count + more, no_index));
}

void add_up_loaded(Merge& merge) {
  SceneRecord& scene = merge.scene;
  SceneExtras& extras = merge.scene_extras;
  const Surplus& surplus = merge.surplus;
  const std::uint64_t full_blocks = surplus.objects.sum() / plan::slots_per_block;
  add_count(scene.max_loaded, surplus.objects.sum());
  add_count(extras.page_count, surplus.pages.sum());
  add_count(extras.block_count, surplus.pages.sum() + full_blocks);
  add_count(extras.run_count, surplus.groups.sum() + full_blocks);
  for (const MergePart& part : merge.parts) {
    const SceneExtras& own = part.figures.extras;
    add_count(scene.max_loaded, part.figures.record.max_loaded);
    add_count(extras.page_count, own.page_count);
    add_count(extras.block_count, own.block_count);
    add_count(extras.run_count, own.run_count);
    add_count(extras.max_moved, own.max_moved);
    raise_to(scene.max_spawned, part.figures.record.max_spawned);
    extras.has_prefabs |= own.has_prefabs;
  }
}

/// Each part has room for a crowd of its own, but the merged world needs only one.
void add_up_travellers(Merge& merge) {
  SceneExtras& extras = merge.scene_extras;
  std::uint64_t travellers = 0;
  std::uint32_t most = plan::usual_travellers;
  extras.resource_bytes = merge.surplus.travel_bytes;
  extras.gpu_bytes = merge.surplus.travel_gpu_bytes;
  extras.page_bytes = merge.surplus.largest_edited_page;
  for (const MergePart& part : merge.parts) {
    const SceneExtras& own = part.figures.extras;
    travellers += own.max_travellers;
    raise_to(most, own.max_travellers);
    raise_to(extras.family_bytes, own.family_bytes);
    raise_to(extras.page_bytes, own.page_bytes);
    extras.copy_bytes += own.copy_bytes;
    extras.resource_bytes += own.resource_bytes;
    extras.gpu_bytes += own.gpu_bytes;
  }
  extras.max_travellers = static_cast<std::uint32_t>(std::min<std::uint64_t>(travellers, most));
  const std::uint64_t growth = plan::block(merge.surplus.most_page_growth);
  add_count(extras.family_bytes, growth);
  extras.copy_bytes += extras.max_travellers != 0 ? growth : 0;
  extras.resource_count = count_of(merge.travel.directory.resources);
  extras.request_count = count_of(merge.travel.directory.requests);
}

/// Likewise, the room for moves and spawns is there once. Whatever the base has added to its
/// default store, or taken from it, still holds.
void add_up_stores(Merge& merge) {
  SceneExtras& extras = merge.scene_extras;
  std::uint64_t records = 0;
  std::uint64_t spare_moves = 0;
  for (const MergePart& part : merge.parts) {
    const SceneExtras& own = part.figures.extras;
    const std::uint64_t all = (own.default_state_size - own.reserved_bytes) / plan::parked_bytes;
    const std::uint64_t for_moves = all - std::min(all, own.saved_spawns);
    records += for_moves - std::min(for_moves, plan::spare_moves);
    raise_to(spare_moves, std::min(for_moves, plan::spare_moves));
    extras.reserved_bytes +=
        own.reserved_bytes -
        std::min(own.reserved_bytes, own.largest_spawned_bytes * own.saved_spawns);
    raise_to(extras.largest_spawned_bytes, own.largest_spawned_bytes);
    raise_to(extras.saved_spawns, own.saved_spawns);
  }
  extras.reserved_bytes += extras.largest_spawned_bytes * extras.saved_spawns;
  extras.default_state_size =
      extras.reserved_bytes + (records + spare_moves + extras.saved_spawns) * plan::parked_bytes;
  const SceneFigures& base = merge.parts.front().figures;
  merge.scene.state_size = static_cast<std::uint32_t>(
      std::min(base.record.state_size + extras.default_state_size - base.extras.default_state_size,
               plan::largest_state));
}

/// A part counted on no more travellers than it had room for itself.
std::span<TypeCount> add_up_types(Merge& merge) {
  std::span<TypeCount> counts;
  if (!merge.memory.make(counts, merge.schema.object_type_count)) {
    return {};
  }
  for (const MergePart& part : merge.parts) {
    const std::uint32_t more =
        merge.scene_extras.max_travellers - part.figures.extras.max_travellers;
    for (std::size_t type = 0; type < part.figures.type_counts.size(); ++type) {
      const TypeCount own = part.figures.type_counts[type];
      if (const std::uint32_t number = part.type_numbers[type]; number < counts.size()) {
        add_count(counts[number].baked, own.baked != 0 ? std::uint64_t{own.baked} + more : 0);
        raise_to(counts[number].spawned, own.spawned != 0 ? merge.scene.max_spawned : 0);
      }
    }
  }
  for (std::size_t type = 0; type < counts.size(); ++type) {
    add_count(counts[type].baked, merge.surplus.objects_by_type[type].sum());
  }
  return counts;
}

/// An overlay may state a larger budget than its base has, for the two together.
WorldRecord add_up_world(Merge& merge) {
  WorldRecord world = merge.parts.front().manifest.world;
  WorldExtras& extras = merge.extras;
  plan::Total gpu_bytes;
  for (const MergedLevel& level : merge.levels) {
    gpu_bytes.add(level.record.role, level.extras.gpu_bytes);
  }
  extras.gpu_bytes = gpu_bytes.sum() + extras.on_demand_gpu_bytes + merge.scene_extras.gpu_bytes;
  extras.departure_bytes = merge.surplus.departure_bytes.sum();
  for (const MergePart& part : merge.parts) {
    const Manifest& own = part.manifest;
    raise_to(world.scratch_size, own.world.scratch_size);
    raise_to(world.budget, own.world.budget);
    raise_to(world.names_stripped, own.world.names_stripped);
    raise_to(extras.gpu_budget, own.extras.gpu_budget);
    raise_to(extras.upload_bytes, own.extras.upload_bytes);
    extras.departure_bytes += own.extras.departure_bytes;
  }
  world.objects_bytes = plan::objects_bytes(merge.scene, merge.scene_extras);
  return world;
}

}  // namespace

bool write_merged_manifest(Merge& merge) {
  MergeMemory& memory = merge.memory;
  merge.scene.object_type_count = merge.schema.object_type_count;
  merge.scene.cell_size = merge.parts.front().figures.record.cell_size;
  add_up_loaded(merge);
  add_up_travellers(merge);
  add_up_stores(merge);
  const std::span<const TypeCount> type_counts = add_up_types(merge);
  WorldRecord world = add_up_world(merge);

  const SchemaView& schema = merge.schema.view;
  Table<char> text(memory);
  text.append(schema.text);
  world.name = text.append(merge.parts.front().name());
  Table<LevelRecord> levels(memory);
  Table<LevelExtras> level_extras(memory);
  for (MergedLevel& level : merge.levels) {
    level.record.name = text.append(level.name);
    levels.add(level.record);
    level_extras.add(level.extras);
  }
  Table<std::uint64_t> switches(memory);
  for (const SwitchRecord& each : merge.switches) {
    switches.add(switch_key(each.level, each.layer));
  }
  switches.sort(std::identity());
  const SharedValues& shared = schema.shared;
  const std::uint64_t overlay_count = merge.parts.size() - 1;
  const std::span head = write_head(FileKind::manifest,
                                    {section_of(Tag::world, world),
                                     {Tag::levels, levels.bytes()},
                                     section_of(Tag::world_extras, merge.extras),
                                     {Tag::level_extras, level_extras.bytes()},
                                     {Tag::types, std::as_bytes(schema.types)},
                                     {Tag::type_keys, std::as_bytes(schema.keys)},
                                     {Tag::fields, std::as_bytes(schema.fields)},
                                     {Tag::hard_fields, std::as_bytes(merge.schema.hard_fields)},
                                     {Tag::constants, std::as_bytes(schema.constants)},
                                     section_of(Tag::scene, merge.scene),
                                     section_of(Tag::scene_extras, merge.scene_extras),
                                     {Tag::switches, switches.bytes()},
                                     {Tag::earlier_types, std::as_bytes(schema.earlier_types)},
                                     {Tag::type_counts, std::as_bytes(type_counts)},
                                     {Tag::shared_runs, std::as_bytes(shared.runs)},
                                     {Tag::shared_links, std::as_bytes(shared.links)},
                                     {Tag::shared_starts, std::as_bytes(shared.starts)},
                                     {Tag::shared_keys, std::as_bytes(shared.keys)},
                                     {Tag::shared_data, shared.data},
                                     {Tag::id_lists, std::as_bytes(shared.id_lists)},
                                     {Tag::named_ids, std::as_bytes(shared.ids)},
                                     section_of(Tag::overlay_count, overlay_count),
                                     {Tag::text, text.bytes()}},
                                    0, memory, Life::kept);
  merge.files.add({{}, {}, head});
  if (!merge.is_going()) {
    return false;
  }
  const std::optional<Manifest> manifest = Manifest::open(seal_head(head));
  merge.result.schema = manifest ? manifest->schema : SchemaView();
  return manifest || merge.fail_as_damaged(count_of(merge.parts) - 1);
}

}  // namespace worldbake::detail
