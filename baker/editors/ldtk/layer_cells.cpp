#include <cmath>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/editors/ldtk/project_reader.hpp"

namespace worldbake::baker::editors::ldtk {
namespace {

/// A tile as a cell holds it. Tiles count from 1, and the top two bits are the flips, as in Tiled.
std::uint32_t value_of(const Record& tile) {
  constexpr std::int64_t last_number = (1 << 30) - 2;
  const auto number =
      static_cast<std::uint32_t>(to_integer(tile.required("t"), "t", 0, last_number));
  const std::uint32_t flips = tile.count("f");
  return (number + 1) | (flips & 1U) << 31U | (flips & 2U) << 29U;
}

/// Sorts tiles, given in the order in which they are drawn, into stacks.
class TileStacks {
 public:
  TileStacks(MapLayer& layer, BlockCount& blocks) : layer_(layer), blocks_(blocks) {}

  void add(const Record& tile) {
    Patch patch;
    patch.position = to_numbers<2>(tile.required("px"), "px");
    if (std::max(std::abs(patch.position[0]), std::abs(patch.position[1])) > limits::coordinate) {
      throw_mismatch(tile.required("px"), "px", fmt::format("within {:g}", limits::coordinate));
    }
    const Pair cell{patch.position[0] / layer_.cell[0], patch.position[1] / layer_.cell[1]};
    const Pair corner{std::floor(cell[0]), std::floor(cell[1])};
    patch.column = static_cast<std::int64_t>(corner[0]);
    patch.row = static_cast<std::int64_t>(corner[1]);
    patch.stack = heights_[{patch.column, patch.row}]++;
    patch.opacity = tile.number("a", 1);
    if (cell == corner && patch.opacity == 1) {
      PatchCutter& cutter = stacks_.try_emplace(patch.stack, blocks_).first->second;
      cutter.set(patch.column, patch.row, value_of(tile));
    } else {
      patch.tiles = {value_of(tile)};
      layer_.patches.push_back(std::move(patch));
    }
  }

  void cut() const {
    for (const auto& [stack, cutter] : stacks_) {
      Patch model;
      model.stack = stack;
      cutter.cut(layer_, model);
    }
  }

 private:
  MapLayer& layer_;
  BlockCount& blocks_;
  std::map<std::pair<std::int64_t, std::int64_t>, std::uint32_t> heights_;
  std::map<std::uint32_t, PatchCutter> stacks_;
};

void read_int_grid(const Record& record, MapLayer& layer, BlockCount& blocks) {
  const std::optional<Node> values = record.find("intGridCsv");
  if (!values || values->size() == 0) {
    return;
  }
  const std::uint32_t width = record.required_count("__cWid");
  const std::uint64_t count = std::uint64_t{width} * record.required_count("__cHei");
  if (values->size() != count) {
    throw Damage{values->location(),
                 fmt::format("this IntGrid is damaged: it has {} where its size calls for {}",
                             counted(values->size(), "cell"), count)};
  }
  PatchCutter cutter(blocks);
  std::uint32_t index = 0;
  for (const Node value : record.items("intGridCsv")) {
    cutter.set(index % width, index / width, to_count(value, "an IntGrid value"));
    ++index;
  }
  Patch model;
  model.is_int_grid = true;
  cutter.cut(layer, model);
}

}  // namespace

void read_cells(const Record& record, MapLayer& layer, BlockCount& blocks) {
  const auto size = static_cast<double>(
      to_integer(record.required("__gridSize"), "__gridSize", 1, std::int64_t{1} << 30));
  layer.cell = {size, size};
  TileStacks stacks(layer, blocks);
  for (const char* key : {"autoLayerTiles", "gridTiles"}) {
    for (const Record& tile : record.records(key)) {
      stacks.add(tile);
    }
  }
  stacks.cut();
  read_int_grid(record, layer, blocks);
}

}  // namespace worldbake::baker::editors::ldtk
