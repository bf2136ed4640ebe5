#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime-loader/memory/stack.hpp"

namespace worldbake::detail {

/// Some of a level's units, each at most once, with room for all of them.
class UnitList {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::size_t unit_count) {
    return stack.allocate_array<sizeof(std::uint32_t)>(unit_count, room_);
  }

  std::span<std::uint32_t> items() const { return room_.first(size_); }
  void add(std::uint32_t unit) { room_[size_++] = unit; }
  void clear() { size_ = 0; }

  template <class Predicate>
  void remove_if(Predicate is_done) {
    const std::span<const std::uint32_t> before = items();
    clear();
    for (const std::uint32_t unit : before) {
      if (!is_done(unit)) {
        add(unit);
      }
    }
  }

 private:
  std::span<std::uint32_t> room_;
  std::size_t size_ = 0;
};

}  // namespace worldbake::detail
