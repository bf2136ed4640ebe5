#pragma once

#include <vector>

#include "baker/model/levels/level.hpp"
#include "baker/model/levels/profile_changes.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

/// A list of objects that is still to be read.
struct ObjectList {
  Node node;
  Level* level;
  Chunk* chunk;  ///< The chunk is null unless the list is under `chunks`.
};

/// Fills `levels` with their layers, regions and declared chunks, and gives their lists of objects.
std::vector<ObjectList> read_levels(const Sections& sections, Up up, ResourceTable& resources,
                                    Levels& levels, Diagnostics& diagnostics);

/// Tells each layer which one stands in for it, once the level has all its layers.
void read_stand_ins(const std::map<std::string_view, LayerKeys>& layers, Level& level,
                    const NodeReader& reader);

/// Reads a `cell_size` or a `tolerance`, which may not be tiny.
std::optional<double> read_length(const NodeReader& reader, Node value, std::string_view key);

/// Reads the `priority` of a layer or a chunk. It gives 0 after a mistake.
std::int16_t read_priority(const NodeReader& reader, Node value, std::string_view key);

/// The name of a layer's cell.
std::string cell_name(const Layer& layer, const CellIndex& cell);

/// The layer of which `name` is a cell, or could be one. It is null if there is no such layer.
const Layer* layer_with_cell(const Level& level, std::string_view name);

/// Reads a region's shape and the names of its chunks, which need not exist yet.
Region read_region(std::string_view name, const Declaration& declaration, Up up,
                   const NodeReader& reader);

}  // namespace worldbake::baker
