#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime-loader/memory/stack.hpp"

namespace worldbake::detail {

/// Some of a level's chunks, each at most once, with room for all of them.
class ChunkList {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::size_t chunk_count) {
    return stack.allocate_array<sizeof(std::uint32_t)>(chunk_count, room_);
  }

  std::span<std::uint32_t> items() const { return room_.first(size_); }
  void add(std::uint32_t chunk) { room_[size_++] = chunk; }
  void clear() { size_ = 0; }

  template <class Predicate>
  void remove_if(Predicate is_done) {
    const std::span<const std::uint32_t> before = items();
    clear();
    for (const std::uint32_t chunk : before) {
      if (!is_done(chunk)) {
        add(chunk);
      }
    }
  }

 private:
  std::span<std::uint32_t> room_;
  std::size_t size_ = 0;
};

}  // namespace worldbake::detail
