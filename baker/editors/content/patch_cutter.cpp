#include "baker/editors/content/patch_cutter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/editors/content/limits.hpp"

namespace worldbake::baker::editors {

void PatchCutter::set(std::int64_t column, std::int64_t row, std::uint32_t value) {
  if (value == 0) {
    return;
  }
  const std::int64_t x = column & (side - 1);
  const std::int64_t y = row & (side - 1);
  const BlockIndex index{row - y, column - x};
  if (latest_ == nullptr || latest_->first != index) {
    const auto [block, is_new] = blocks_.try_emplace(index);
    if (is_new && ++count_.blocks > limits::map_blocks) {
      throw Damage{
          count_.map,
          fmt::format("this map's tiles are spread over more than the limit of {} of {}x{} cells",
                      counted(limits::map_blocks, "block"), side, side)};
    }
    latest_ = &*block;
  }
  latest_->second[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] = value;
}

void PatchCutter::cut(MapLayer& layer, const Patch& model) const {
  for (const auto& [index, block] : blocks_) {
    std::uint32_t left = side;
    std::uint32_t top = side;
    std::uint32_t right = 0;
    std::uint32_t bottom = 0;
    for (std::uint32_t y = 0; y < side; ++y) {
      for (std::uint32_t x = 0; x < side; ++x) {
        if (block[y][x] != 0) {
          left = std::min(left, x);
          top = std::min(top, y);
          right = std::max(right, x + 1);
          bottom = y + 1;
        }
      }
    }
    Patch& patch = layer.patches.emplace_back(model);
    patch.column = index.second + left;
    patch.row = index.first + top;
    patch.width = right - left;
    patch.height = bottom - top;
    patch.position = {static_cast<double>(patch.column) * layer.cell[0],
                      static_cast<double>(patch.row) * layer.cell[1]};
    for (std::uint32_t y = top; y < bottom; ++y) {
      patch.tiles.insert(patch.tiles.end(), block[y].begin() + left, block[y].begin() + right);
    }
  }
}

}  // namespace worldbake::baker::editors
