#include <algorithm>

#include "baker/base/support/graph_order.hpp"
#include "baker/budget/zone_boxes.hpp"
#include "baker/directory/level_tables.hpp"

namespace worldbake::baker {
namespace {

using detail::Box;
using detail::GroundAxes;
using detail::RegionRecord;

std::uint32_t index_of_layer(const LevelTables& tables, const Layer& layer) {
  return tables.directory().find_layer(layer.name.name);
}

void add_layers(LevelTables& tables) {
  std::map<const Layer*, std::vector<detail::CellRecord>> cells;
  for (const Chunk* chunk : tables.chunk_sources) {
    cells[chunk->layer].push_back(
        {chunk->cell.value_or(CellIndex()), tables.unit_numbers.at(chunk)});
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
  for (const auto& [name, layer] : tables.level->layers) {
    if (layer.stand_in != nullptr) {
      detail::LayerRecord& record = tables.layers[index_of_layer(tables, layer)];
      record.stand_in = index_of_layer(tables, *layer.stand_in);
      record.stand_in_ratio = layer.stand_in_ratio;
    }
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

/// A region that the world declares, or else one that stands for an overhang of a cell.
struct TreeNode {
  Box core;
  double radius = 0;
  double unload_margin = 0;
  const Region* region = nullptr;
  const Chunk* cell = nullptr;
  const Overhang* overhang = nullptr;
  Box reach{};

  std::string_view name() const { return region != nullptr ? region->name.name : ""; }
};

TreeNode node_for(const Chunk& cell, const Overhang& overhang, GroundAxes ground) {
  Box core = detail::all_of_space();
  for (std::size_t axis = 0; axis < 2; ++axis) {
    core.min[ground[axis]] = core.max[ground[axis]] = overhang.centre[axis];
  }
  const Layer& layer = *cell.layer;
  return {core,     overhang.radius + layer.load_distance, layer.unload_margin, nullptr, &cell,
          &overhang};
}

/// Sorts regions into the tree that RegionRecord describes, and returns the box around all of them.
Box plant(std::span<TreeNode> nodes) {
  const detail::Point first = centre_of(nodes.front().core);
  Box centres{first, first};
  for (const TreeNode& node : nodes) {
    centres = joined(centres, {centre_of(node.core), centre_of(node.core)});
  }
  const std::size_t axis = longest_axis(centres);
  std::ranges::stable_sort(nodes, {}, [&](const TreeNode& node) {
    return std::pair(centre_of(node.core)[axis], node.name());
  });
  const std::size_t middle = nodes.size() / 2;
  for (const std::span<TreeNode> half : {nodes.first(middle), nodes.subspan(middle + 1)}) {
    if (!half.empty()) {
      nodes[middle].reach = joined(nodes[middle].reach, plant(half));
    }
  }
  return nodes[middle].reach;
}

void add_overhang(LevelTables& tables, const TreeNode& node) {
  tables.regions.push_back({node.core,
                            node.reach,
                            node.radius,
                            node.unload_margin,
                            {},
                            {size_of(tables.corners), 0},
                            {size_of(tables.links), 1}});
  tables.links.push_back(tables.unit_numbers.at(node.cell));
  tables.overhangs.resize(tables.regions.size());
  tables.overhangs.back() = {node.overhang->object, node.overhang->radius,
                             index_of_layer(tables, *node.cell->layer),
                             node.overhang->object_count};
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
        tables.chunks[tables.links.emplace_back(tables.unit_numbers.at(&chunk))].bounds;
    if (bounds == detail::no_index && !chunk.summary.groups.empty()) {
      bounds = size_of(tables.bounds);
      tables.bounds.push_back({chunk.summary.least, chunk.summary.most});
    }
  }
}

void add_regions(LevelTables& tables, GroundAxes ground) {
  std::vector<TreeNode> nodes;
  for (const Region& region : tables.level->regions) {
    nodes.push_back({core_of(region, ground), region.radius, region.unload_margin, &region});
  }
  for (const Chunk* chunk : tables.chunk_sources) {
    for (const Overhang& overhang : chunk->summary.overhangs) {
      nodes.push_back(node_for(*chunk, overhang, ground));
    }
  }
  for (TreeNode& node : nodes) {
    node.reach = reach_of_region(node.core, node.radius, node.unload_margin);
  }
  if (!nodes.empty()) {
    plant(nodes);
  }
  for (const TreeNode& node : nodes) {
    node.region != nullptr ? add_region(tables, node) : add_overhang(tables, node);
  }
  if (!tables.overhangs.empty()) {
    tables.overhangs.resize(tables.regions.size());
  }
}

}  // namespace

void add_streaming_tables(LevelTables& tables, Up up) {
  add_layers(tables);
  add_regions(tables, detail::ground_axes(static_cast<std::size_t>(up)));
  const detail::Directory directory = tables.directory();
  const std::vector<std::uint32_t> ranks = cycle_ranks(
      directory.unit_count(), [&](std::uint32_t unit) { return directory.dependencies_of(unit); });
  auto rank = ranks.begin();
  for (auto* table : {&tables.chunks, &tables.prefabs, &tables.requests}) {
    for (auto unit = table->begin(); unit != table->end() && rank != ranks.end(); ++unit) {
      unit->rank = *rank++;
    }
  }
}

}  // namespace worldbake::baker
