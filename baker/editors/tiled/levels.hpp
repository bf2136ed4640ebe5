#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "baker/editors/reading/context.hpp"
#include "baker/input/json/record.hpp"

// Each of these functions reads the level that a Tiled file gives, and leaves its maps to be read
// later. Each throws a Damage.
namespace worldbake::baker::editors::tiled {

std::vector<EditorLevel> read_lone_map(const std::string& path, Context& context);

std::vector<EditorLevel> read_world(const std::string& path, Context& context);

/// Gives no level, but makes the file's types apply to every map.
std::vector<EditorLevel> read_object_types(const std::string& path, Context& context);

/// Reads a map, in XML or JSON, with its tilesets, templates and project. Throws a Damage.
Map read_map(const Placement& placement, Context& context);

/// Whether `data` holds no cells. An infinite map has such data in each layer that was never drawn
/// on.
bool is_blank(Node data);

/// Decodes the `count` cells in `data`, which belongs to `layer` or to one of its chunks. It throws
/// a Damage if the data holds another number of cells, and never inflates more than `count`.
std::vector<std::uint32_t> decode_cells(const Record& layer, Node data, std::size_t count);

}  // namespace worldbake::baker::editors::tiled
