#include "baker/output/streaming_tables.hpp"

#include <algorithm>

#include "baker/budget/zone_boxes.hpp"
#include "baker/support/cycle_ranks.hpp"

namespace worldbake::baker {
namespace {

using detail::Box;
using detail::GroundAxes;
using detail::RegionRecord;

void add_layers(LevelTables& tables) {
  std::map<const Layer*, std::vector<detail::CellRecord>> cells;
  for (const Chunk* chunk : tables.chunk_sources) {
    cells[chunk->layer].push_back(
        {chunk->cell.value_or(CellIndex()), tables.chunk_numbers.at(chunk)});
  }
  for (const auto& [name, layer] : tables.level->layers) {
    if (!layer.is_streamed()) {
      continue;
    }
    std::vector<detail::CellRecord>& own = cells[&layer];
    std::ranges::sort(own, {}, &detail::CellRecord::index);
    detail::LayerRecord& record = tables.layers.emplace_back();
    record.cell_size = layer.cell_size.value_or(0);
    record.load_distance = layer.load_distance;
    record.unload_margin = layer.unload_margin;
    record.name = tables.text.add(name);
    record.cells = {size_of(tables.cells), size_of(own)};
    record.is_switchable = layer.enabled ? 1 : 0;
    record.starts_enabled = layer.enabled.value_or(true) ? 1 : 0;
    tables.cells.insert(tables.cells.end(), own.begin(), own.end());
  }
}

Box core_of(const Region& region, GroundAxes ground) {
  if (region.shape != Region::Shape::polygon) {
    return {region.min, region.shape == Region::Shape::box ? region.max : region.min};
  }
  Box box = detail::all_of_space();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const auto along = [&](const GroundPoint& corner) { return corner[axis]; };
    const auto [least, most] = std::ranges::minmax(region.corners, {}, along);
    box.min[ground[axis]] = along(least);
    box.max[ground[axis]] = along(most);
  }
  return box;
}

struct TreeNode {
  const Region* region;
  Box core;
  Box reach;
};

/// Sorts regions into the tree that RegionRecord describes, and gives what it all reaches.
Box plant(std::span<TreeNode> nodes) {
  const detail::Point first = centre_of(nodes.front().core);
  Box centres{first, first};
  for (const TreeNode& node : nodes) {
    centres = joined(centres, {centre_of(node.core), centre_of(node.core)});
  }
  constexpr std::array<std::size_t, 3> axes{0, 1, 2};
  const std::size_t axis = std::ranges::max(
      axes, {}, [&](std::size_t each) { return centres.max[each] - centres.min[each]; });
  std::ranges::sort(nodes, {}, [&](const TreeNode& node) {
    return std::pair(centre_of(node.core)[axis], node.region->name.name);
  });
  const std::size_t middle = nodes.size() / 2;
  for (const std::span<TreeNode> half : {nodes.first(middle), nodes.subspan(middle + 1)}) {
    if (!half.empty()) {
      nodes[middle].reach = joined(nodes[middle].reach, plant(half));
    }
  }
  return nodes[middle].reach;
}

void add_region(LevelTables& tables, const TreeNode& node) {
  const Region& region = *node.region;
  tables.regions.push_back({node.core,
                            node.reach,
                            region.radius,
                            region.unload_margin,
                            tables.text.add(region.name.name),
                            {size_of(tables.corners), size_of(region.corners)},
                            {size_of(tables.links), size_of(region.chunks)}});
  for (const GroundPoint& corner : region.corners) {
    tables.corners.push_back({corner[0], corner[1]});
  }
  for (const std::string_view name : region.chunks) {
    const Chunk& chunk = tables.level->chunks.find(name)->second;
    std::uint32_t& bounds =
        tables.chunks[tables.links.emplace_back(tables.chunk_numbers.at(&chunk))].bounds;
    if (bounds == detail::no_index && !chunk.census.kins.empty()) {
      bounds = size_of(tables.bounds);
      tables.bounds.push_back({chunk.census.least, chunk.census.most});
    }
  }
}

void add_regions(LevelTables& tables, GroundAxes ground) {
  std::vector<TreeNode> nodes;
  for (const Region& region : tables.level->regions) {
    const double keep_distance = region.radius + region.unload_margin;
    const detail::Zone zone{core_of(region, ground), {}, region.radius, keep_distance, {}};
    nodes.push_back({&region, zone.core, grown(zone.core, keep_distance + slack_for({&zone, 1}))});
  }
  if (!nodes.empty()) {
    plant(nodes);
  }
  for (const TreeNode& node : nodes) {
    add_region(tables, node);
  }
}

}  // namespace

void add_streaming_tables(LevelTables& tables, Up up) {
  add_layers(tables);
  add_regions(tables, detail::ground_axes(static_cast<std::size_t>(up)));
  const detail::Directory directory = tables.directory();
  const std::vector<std::uint32_t> ranks =
      cycle_ranks(size_of(tables.chunks),
                  [&](std::uint32_t chunk) { return directory.dependencies_of(chunk); });
  for (std::size_t chunk = 0; chunk < ranks.size(); ++chunk) {
    tables.chunks[chunk].rank = ranks[chunk];
  }
}

}  // namespace worldbake::baker
