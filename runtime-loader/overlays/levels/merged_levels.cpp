// Decides which levels have to be merged, runs the steps for each, and writes their heads.

#include <algorithm>

#include "formats/file/level_counts.hpp"
#include "formats/file/on_demand_blocks.hpp"
#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/overlays/levels/level_merge.hpp"
#include "runtime-loader/overlays/support/head_writer.hpp"

namespace worldbake::detail {
namespace {

/// The tables of units and links, in the order that a directory has them.
struct LinkedUnits {
  explicit LinkedUnits(LevelMerge& level) : units(level.memory), links(level.memory) {
    for (const MergedUnit& unit : level.units) {
      ChunkRecord record = unit.record;
      record.resources = links.append(unit.resources.of(level.resource_lists.items()));
      record.dependencies = links.append(unit.dependencies.of(level.dependencies.items()));
      units.add(record);
    }
    for (RegionRecord& region : level.regions) {
      region.chunks = links.append(region.chunks.of(level.region_chunks.items()));
    }
  }

  Table<ChunkRecord> units;
  Table<std::uint32_t> links;
};

bool write_level_head(LevelMerge& level) {
  const LinkedUnits linked(level);
  if (!level.merge.is_going()) {
    return false;
  }
  const std::span<const ChunkRecord> units = linked.units.items();
  const Head& first = level.shares.front().directory().head;
  const std::span<const MergedPage> pages = level.prefab_pages.items();
  level.result.head = write_head(
      FileKind::level,
      {{Tag::label, bytes_of(level.result.name)},
       {Tag::chunks, std::as_bytes(units.first(level.chunk_count))},
       {Tag::prefabs, std::as_bytes(units.subspan(level.chunk_count, level.prefab_count))},
       {Tag::requests, std::as_bytes(units.subspan(level.chunk_count + level.prefab_count))},
       {Tag::pages, level.pages.bytes()},
       {Tag::resources, level.resources.bytes()},
       {Tag::resource_details, level.details.bytes()},
       {Tag::facts, level.facts.bytes()},
       {Tag::pieces, level.pieces.bytes()},
       {Tag::links, linked.links.bytes()},
       {Tag::layers, level.layers.bytes()},
       {Tag::cells, level.cells.bytes()},
       {Tag::regions, level.regions.bytes()},
       {Tag::overhangs, level.overhangs.bytes()},
       {Tag::corners, level.corners.bytes()},
       {Tag::bounds, level.bounds.bytes()},
       {Tag::pools, level.pools.bytes()},
       {Tag::places, std::as_bytes(level.places)},
       {Tag::worst_place, first.section(Tag::worst_place)},
       {Tag::worst_gpu_place, first.section(Tag::worst_gpu_place)},
       {Tag::text, level.text.bytes()}},
      pages.empty() ? 0 : pages.back().offset + pages.back().size - merged_data_offset,
      level.memory, Life::kept);
  if (level.result.head.empty()) {
    return false;
  }
  const std::optional<Directory> directory = Directory::open(seal_head(level.result.head));
  level.result.directory = directory.value_or(Directory());
  return directory || level.merge.fail_as_damaged(level.shares.back().part);
}

bool add_level_file(LevelMerge& level) {
  std::span<PartFile> sources;
  if (!level.memory.make(sources, level.shares.size(), Life::kept)) {
    return false;
  }
  std::ranges::transform(level.shares, sources.begin(), [](const LevelShare& share) {
    return PartFile{share.part, {FileKind::level, share.record.file}};
  });
  MergedLevel& result = level.result;
  const FileName name = level.merge.name_for(FileKind::level, result.name);
  level.merge.files.add(
      {name, sources, result.head, level.memory.copy(level.prefab_pages.items(), Life::kept)});
  result.record.file = name.content_hash();
  result.record.head_size = count_of(result.head);
  count_level(result.directory, result.record, result.extras);
  return level.merge.is_going();
}

/// Tells each part where its homes and its layers have gone.
void renumber_homes(const LevelMerge& level) {
  for (const LevelShare& share : level.shares) {
    MergePart& part = level.merge.parts[share.part];
    const Directory& directory = share.directory();
    const auto level_of = [](const auto& record) { return record.level; };
    for (const HomeRecord& home : all_with(part.rules.homes, share.number, level_of)) {
      std::uint32_t& unit =
          part.units_of_homes[static_cast<std::size_t>(&home - part.rules.homes.data())];
      if (home.is_prefab == 0) {
        unit = home.unit < directory.chunks.size() ? share.units[home.unit] : no_index;
      } else {
        unit = home.unit < directory.prefabs.size()
                   ? share.units[directory.chunks.size() + home.unit] - level.chunk_count
                   : no_index;
      }
    }
    for (const LayerUse& use : all_with(part.rules.layer_uses, share.number, level_of)) {
      if (use.rule < share.layers.size()) {
        part.rules_of_layer_uses[static_cast<std::size_t>(&use - part.rules.layer_uses.data())] =
            share.layers[use.rule];
      }
    }
  }
}

bool run_level_steps(LevelMerge& level) {
  return merge_units(level) && merge_zones(level) && merge_dependencies(level) &&
         merge_pages(level) && merge_resources(level) && lay_out_merged_memory(level) &&
         write_level_head(level);
}

/// What loads on demand shares one room with the other levels, so its places may have to move.
bool is_touched(const Merge& merge, std::uint32_t number, const Directory& directory) {
  const auto is_replaced = [&](std::uint64_t id, ResourceKind kind) {
    return find_sorted(merge.replacements, ResourceKey{id, kind},
                       [](const ResourceSource& source) { return source.key(); }) != nullptr;
  };
  const auto has_changed = [&](const ResourceRecord& each) {
    return is_replaced(each.id, each.kind) || each.is_on_demand != 0 ||
           (each.home == ResourceHome::borrowed &&
            is_replaced(directory.details[each.link].lender, each.kind));
  };
  return std::ranges::any_of(directory.resources, has_changed) ||
         std::ranges::any_of(directory.chunks, &ChunkRecord::is_on_demand) ||
         std::ranges::any_of(directory.prefabs, &ChunkRecord::is_on_demand) ||
         !all_with(merge.changes, number, [](auto& each) { return each.chunk.level; }).empty() ||
         !all_with(merge.hard_refs, number, [](auto& each) { return each.holder.level; }).empty();
}

bool merge_level(Merge& merge, std::uint32_t number) {
  const MergeMemory::Scope scope(merge.memory);
  MergedLevel& result = merge.levels[number];
  Table<LevelShare> shares(merge.memory);
  const WorldRecord& world = merge.parts.front().manifest.world;
  for (std::uint32_t index = 0; index < merge.parts.size(); ++index) {
    const Manifest& manifest = merge.parts[index].manifest;
    if (const LevelRecord* record = manifest.find_level(result.name)) {
      LevelShare share{
          index,   manifest.index_of(*record),  {},
          *record, manifest.extras_of(*record), manifest.world.source_count < world.source_count};
      if (share.number < merge.parts[index].levels.size()) {
        share.level = merge.parts[index].levels[share.number];
      } else if (!read_level(merge, index, *record, share.level)) {
        return false;
      }
      shares.add(share);
    }
  }
  if (!merge.is_going() || (shares.size() == 1 && shares[0].part == 0 &&
                            !is_touched(merge, number, shares[0].directory()))) {
    return merge.is_going();
  }
  LevelMerge level{merge, result, number, shares.items()};
  if (!run_level_steps(level)) {
    return false;
  }
  renumber_homes(level);
  return add_level_file(level);
}

bool merge_travel_levels(Merge& merge) {
  const MergeMemory::Scope scope(merge.memory);
  Table<LevelShare> shares(merge.memory);
  for (std::uint32_t part = 0; part < merge.parts.size(); ++part) {
    if (!merge.parts[part].rules.travel_level.empty()) {
      shares.add({part, 0, merge.parts[part].travel, {}, {}});
    }
  }
  merge.travel.record.role = LevelRole::resident;
  LevelMerge level{merge, merge.travel, no_index, shares.items()};
  return merge.is_going() && (shares.size() == 0 || run_level_steps(level));
}

/// The rooms are as large as the parts' together, with more for what has grown. As in a bake, no
/// room is larger than all that could be in it, and one that holds all gives each block a place.
void size_merged_rooms(Merge& merge) {
  OnDemandTotals all;
  for (const MergedLevel& level : merge.levels) {
    all.add(level.record.role, level.directory);
  }
  std::uint64_t bytes = merge.surplus.on_demand_bytes.sum();
  std::uint64_t gpu_bytes = merge.surplus.on_demand_gpu_bytes.sum();
  for (const MergePart& part : merge.parts) {
    bytes += part.manifest.extras.on_demand_bytes;
    gpu_bytes += part.manifest.extras.on_demand_gpu_bytes;
  }
  merge.extras.on_demand_bytes = std::min(bytes, all.bytes.sum());
  merge.extras.on_demand_gpu_bytes = std::min(gpu_bytes, all.gpu_bytes.sum());
  merge.extras.on_demand_blocks = static_cast<std::uint32_t>(all.blocks.sum());
  for (MergedLevel& level : merge.levels) {
    if (level.head.empty()) {
      continue;
    }
    if (bytes >= all.bytes.sum()) {
      all.place(level.record.role, level.directory, [&](std::size_t slot, std::uint64_t offset) {
        const_cast<std::uint64_t&>(level.directory.places[slot]) = offset;
      });
    }
    level.record.head_checksum = seal_head(level.head).header().head_checksum;
  }
}

}  // namespace

bool merge_levels(Merge& merge) {
  if (!merge.memory.make(merge.surplus.objects_by_type, merge.schema.object_type_count) ||
      !merge_level(merge, 0)) {
    return false;
  }
  const MergedLevel& resident = merge.levels.front();
  if (!list_lenders(merge, resident.head.empty() ? merge.parts.front().levels.front().directory
                                                 : resident.directory)) {
    return false;
  }
  for (std::uint32_t number = 1; number < merge.levels.size(); ++number) {
    if (!merge_level(merge, number)) {
      return false;
    }
  }
  size_merged_rooms(merge);
  return merge_travel_levels(merge);
}

}  // namespace worldbake::detail
