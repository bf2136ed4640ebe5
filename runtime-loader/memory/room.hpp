#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime-loader/memory/stack.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// Some memory in which blocks of any size lie, and never move. It keeps a sorted list of them, so
/// no two can overlap even if a damaged file asks for that.
class Room {
 public:
  /// Carves the room from `stack`, without touching its memory. It returns false if there is too
  /// little.
  [[nodiscard]] bool set_up(Stack& stack, std::uint64_t size, std::uint32_t most_blocks);

  /// Takes a block at a place that the baker chose. It returns null if any of that place is taken.
  std::byte* take_at(std::uint64_t offset, std::uint64_t size);

  /// Takes a block from the start of the smallest gap that holds it, which leaves the large gaps
  /// for large blocks. It returns null if no gap does.
  std::byte* take(std::uint64_t size);

  void give_back(const void* block);

  Usage usage;

 private:
  struct Block {
    std::size_t start = 0;
    std::size_t end = 0;
  };

  /// The index of the first block that starts at `offset` or after it.
  std::size_t first_from(std::size_t offset) const;

  /// The gap before the block at `index`. The last gap is at the index `count_`.
  Block gap_before(std::size_t index) const {
    return {index > 0 ? blocks_[index - 1].end : 0,
            index < count_ ? blocks_[index].start : usage.capacity};
  }

  std::byte* memory_ = nullptr;
  std::span<Block> blocks_;
  std::size_t count_ = 0;
};

inline void add_use(Usage& usage, std::size_t bytes) {
  usage.used += bytes;
  usage.peak = std::max(usage.peak, usage.used);
}

}  // namespace worldbake::detail
