#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "baker/editors/content/content.hpp"

namespace worldbake::baker::editors {

/// How many blocks the cutters of one map have begun between them.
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

  /// Adds to `layer` the smallest rectangle around the tiles of each block, as a copy of `model`.
  void cut(MapLayer& layer, const Patch& model = {}) const;

 private:
  static constexpr std::int64_t side = 32;

  using BlockIndex = std::pair<std::int64_t, std::int64_t>;  ///< Its first row and column.
  using Block = std::array<std::array<std::uint32_t, side>, side>;

  BlockCount& count_;
  std::map<BlockIndex, Block> blocks_;
  std::pair<const BlockIndex, Block>* latest_ = nullptr;
};

}  // namespace worldbake::baker::editors
