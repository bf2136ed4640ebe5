#pragma once

#include <type_traits>

namespace worldbake {

/// A field of a `flags` type: a set of the values of `Flag`, each of which is one bit.
template <class Flag>
struct alignas(sizeof(Flag)) Flags {
  using Bits = std::underlying_type_t<Flag>;

  Bits bits = 0;

  constexpr bool has(Flag flag) const { return (bits & static_cast<Bits>(flag)) != 0; }
  constexpr bool empty() const { return bits == 0; }

  constexpr Flags with(Flag flag) const {
    return {static_cast<Bits>(bits | static_cast<Bits>(flag))};
  }

  constexpr Flags without(Flag flag) const {
    return {static_cast<Bits>(bits & ~static_cast<Bits>(flag))};
  }

  bool operator==(const Flags&) const = default;
};

}  // namespace worldbake
