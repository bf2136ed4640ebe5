#pragma once

#include <cstdint>

namespace worldbake {

/// Names one live object of a Scene in eight bytes. See `Scene::find`.
///
/// Once the object is destroyed or unloaded the handle finds nothing, for ever: not another object,
/// and not the same one when it loads again. To name an object across loads and saves, use its id.
struct Handle {
  std::uint32_t index = 0;
  std::uint32_t generation = 0;  ///< Zero in the null handle.

  explicit operator bool() const { return generation != 0; }
  bool operator==(const Handle&) const = default;
};

}  // namespace worldbake
