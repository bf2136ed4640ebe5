#pragma once

#include <cstdint>

#include "worldbake/object.hpp"

namespace worldbake::cli {

/// Counts the values of one object as a tool goes through them. A page stores equal values once, so
/// a few bytes can stand for billions of values.
class Expansion {
 public:
  explicit Expansion(const Object& object);

  /// Call this for each value. It throws a BadInput once the object is past the limit.
  void count() {
    if (left_-- == 0) {
      refuse();
    }
  }

 private:
  [[noreturn]] void refuse() const;

  Object object_;
  std::uint64_t left_;
};

}  // namespace worldbake::cli
