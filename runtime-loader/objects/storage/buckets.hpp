#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/memory/stack.hpp"

namespace worldbake::detail {

/// The heads of a hash table's chains, whose links are in the entries themselves.
class Buckets {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::uint64_t entries) {
    const bool has_room = stack.allocate_array<4>(plan::bucket_count(entries), heads_);
    clear();
    return has_room;
  }

  void clear() { std::ranges::fill(heads_, no_index); }

  /// The head of a key's chain. It is `no_index` if the chain is empty.
  std::uint32_t& of(std::uint64_t key) const {
    const std::uint64_t mixed = (key * 0x9E37'79B9'7F4A'7C15U) >> 32U;
    return heads_[static_cast<std::size_t>((mixed * heads_.size()) >> 32U)];
  }

 private:
  std::span<std::uint32_t> heads_;
};

}  // namespace worldbake::detail
