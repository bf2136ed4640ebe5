#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "runtime-loader/memory/stack.hpp"
#include "worldbake/detail/scene_core.hpp"

namespace worldbake::detail {

/// Some of the slots of one block.
struct SlotMask {
  std::uint32_t block = 0;
  std::uint64_t bits = 0;

  static SlotMask of(std::uint32_t first, std::uint32_t count = 1) {
    return {first / block_slots, ~std::uint64_t{0} >> (block_slots - count)
                                                          << (first % block_slots)};
  }

  /// Calls `visit(index)` for each slot, in order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint64_t left = bits; left != 0; left &= left - 1) {
      visit(block * block_slots + static_cast<std::uint32_t>(std::countr_zero(left)));
    }
  }
};

/// A set of slots, which are taken out in turn so that none is left waiting for ever.
class SlotSet {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::uint64_t block_count) {
    return stack.allocate_array<8>(block_count, words_);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool has(std::uint32_t slot) const { return !empty() && among(SlotMask::of(slot)).bits != 0; }

  /// Those of some slots that are in the set.
  SlotMask among(SlotMask slots) const { return {slots.block, words_[slots.block] & slots.bits}; }

  // Inlined, this would crowd the short cut for spawning, which seldom calls it.
  [[gnu::noinline]] void add(std::uint32_t slot) { add(SlotMask::of(slot)); }

  void add(SlotMask slots) {
    next_ = empty() ? slots.block * block_slots : next_;
    put_back(slots);
  }

  /// Adds slots that are to have their next turn after all the others.
  void put_back(SlotMask slots) {
    low_ = empty() ? slots.block : std::min(low_, slots.block);
    high_ = empty() ? slots.block : std::max(high_, slots.block);
    size_ += static_cast<std::size_t>(std::popcount(slots.bits & ~words_[slots.block]));
    words_[slots.block] |= slots.bits;
  }

  void remove(std::uint32_t slot) { remove(SlotMask::of(slot)); }

  void remove(SlotMask slots) {
    if (!empty()) {
      size_ -= static_cast<std::size_t>(std::popcount(among(slots).bits));
      words_[slots.block] &= ~slots.bits;
    }
  }

  /// Puts one slot in the place of another, if that is in the set.
  void replace(std::uint32_t from, std::uint32_t to) {
    if (has(from)) {
      remove(from);
      add(to);
    }
  }

  /// These remove the next slot after the one that was last taken, wrapping round, or the rest of
  /// its block. The set must not be empty.
  std::uint32_t take() {
    const SlotMask found = find_next();
    const std::uint32_t slot =
        found.block * block_slots + static_cast<std::uint32_t>(std::countr_zero(found.bits));
    remove(slot);
    next_ = slot + 1;
    return slot;
  }

  SlotMask take_block() {
    const SlotMask found = find_next();
    remove(found);
    next_ = (found.block + 1) * block_slots;
    return found;
  }

  /// Calls `visit(SlotMask)` for each block that has any slot in the set.
  template <class Visit>
  void for_each_block(Visit visit) const {
    for (std::uint32_t block = low_; !empty() && block <= high_; ++block) {
      if (words_[block] != 0) {
        visit(SlotMask{block, words_[block]});
      }
    }
  }

 private:
  SlotMask find_next() const {
    SlotMask found{next_ / block_slots, ~std::uint64_t{0} << (next_ % block_slots)};
    while (found.block < low_ || found.block > high_ || among(found).bits == 0) {
      found = {found.block >= low_ && found.block < high_ ? found.block + 1 : low_,
               ~std::uint64_t{0}};
    }
    return among(found);
  }

  std::span<std::uint64_t> words_;
  std::size_t size_ = 0;
  std::uint32_t next_ = 0;
  std::uint32_t low_ = 0;  ///< No word outside these two has a bit set.
  std::uint32_t high_ = 0;
};

}  // namespace worldbake::detail
