#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "baker/editors/content/content.hpp"

namespace worldbake::baker::editors {

/// How many blocks all the cutters of one map have begun.
struct BlockCount {
  Location map;
  std::size_t blocks = 0;
};

/// Gathers the cells of one grid, in any order, and cuts them into patches.
class PatchCutter {
 public:
  explicit PatchCutter(BlockCount& count) : count_(count) {}

  /// Throws a Damage if the map then has too many blocks.
  void set(std::int64_t column, std::int64_t row, std::uint32_t value);

  /// Adds a patch to `layer` for each block. The patch is a copy of `model` that covers the
  /// smallest rectangle around the block's tiles.
  void cut(MapLayer& layer, const Patch& model = {}) const;

 private:
  static constexpr std::int64_t side = 32;

  using BlockIndex = std::pair<std::int64_t, std::int64_t>;  ///< A block's first row and column.
  using Block = std::array<std::array<std::uint32_t, side>, side>;

  BlockCount& count_;
  std::map<BlockIndex, Block> blocks_;
  std::pair<const BlockIndex, Block>* latest_ = nullptr;
};

}  // namespace worldbake::baker::editors
