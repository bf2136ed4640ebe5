#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/memory/stack.hpp"

namespace worldbake::detail {

/// A set of slots, which are taken out in turn so that none is left waiting for ever.
class SlotSet {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::uint64_t slot_count) {
    return stack.allocate_array<8>(plan::bit_words(slot_count), words_);
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

  void add(std::uint32_t slot) {
    next_ = empty() ? slot : next_;
    put_back(slot);
  }

  /// Adds a slot that is to have its next turn after all the others.
  void put_back(std::uint32_t slot) {
    size_ += (words_[slot / 64] & bit_of(slot)) == 0 ? 1U : 0U;
    words_[slot / 64] |= bit_of(slot);
  }

  void remove(std::uint32_t slot) {
    if (!empty() && (words_[slot / 64] & bit_of(slot)) != 0) {
      words_[slot / 64] &= ~bit_of(slot);
      --size_;
    }
  }

  /// Removes the next slot after the one that was last taken, wrapping round. The set must not be
  /// empty.
  std::uint32_t take() {
    std::size_t word = next_ / 64 % words_.size();
    std::uint64_t bits = words_[word] & ~(bit_of(next_) - 1);
    while (bits == 0) {
      word = word + 1 < words_.size() ? word + 1 : 0;
      bits = words_[word];
    }
    const auto slot =
        static_cast<std::uint32_t>(64 * word) + static_cast<std::uint32_t>(std::countr_zero(bits));
    remove(slot);
    next_ = slot + 1;
    return slot;
  }

 private:
  static std::uint64_t bit_of(std::uint32_t slot) { return std::uint64_t{1} << (slot % 64); }

  std::span<std::uint64_t> words_;
  std::size_t size_ = 0;
  std::uint32_t next_ = 0;
};

}  // namespace worldbake::detail
