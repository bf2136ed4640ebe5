#pragma once

#include <cstddef>
#include <cstdint>

#include "worldbake/object.hpp"

namespace worldbake::cli {

/// Counts the values of one object as a tool goes through them. A page stores equal values once, so
/// a few bytes can stand for billions; and in a hand-made one a list can hold itself.
class Expansion {
 public:
  explicit Expansion(const Object& object);

  /// Call it for each value. Throws a BadInput once the object is past a limit.
  void count(std::size_t depth) {
    if (depth > deepest || left_-- == 0) {
      refuse(depth);
    }
  }

 private:
  static constexpr std::size_t deepest = 512;  // Far deeper than the baker nests values.

  [[noreturn]] void refuse(std::size_t depth) const;

  Object object_;
  std::uint64_t left_;
};

}  // namespace worldbake::cli
