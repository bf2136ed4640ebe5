#pragma once

#include <cstddef>
#include <cstdint>

#include "worldbake/object.hpp"

namespace worldbake::cli {

/// Counts the values of one object as a tool goes through them. A page stores equal values once, so
/// a few bytes can stand for billions of values, and in a hand-made page a list can hold itself.
class Expansion {
 public:
  explicit Expansion(const Object& object);

  /// Call this for each value. It throws a BadInput once the object is past a limit.
  void count(std::size_t depth) {
    if (depth > deepest || left_-- == 0) {
      refuse(depth);
    }
  }

 private:
  static constexpr std::size_t deepest = 512;  // This is far deeper than the baker nests values.

  [[noreturn]] void refuse(std::size_t depth) const;

  Object object_;
  std::uint64_t left_;
};

}  // namespace worldbake::cli
