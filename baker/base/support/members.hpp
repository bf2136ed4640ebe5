#pragma once

#include <cstddef>
#include <tuple>

namespace worldbake::baker {

/// References to all the members of a plain struct, which must have exactly `Count` of them.
///
/// A struct that goes into a cache key or entry lists its members with this. Adding a member then
/// fails to compile until the count is raised, and raising it puts the member in the key.
template <std::size_t Count, class Struct>
auto tie_members(Struct& self) {
  if constexpr (Count == 1) {
    auto& [a] = self;
    return std::tie(a);
  } else if constexpr (Count == 2) {
    auto& [a, b] = self;
    return std::tie(a, b);
  } else if constexpr (Count == 3) {
    auto& [a, b, c] = self;
    return std::tie(a, b, c);
  } else if constexpr (Count == 4) {
    auto& [a, b, c, d] = self;
    return std::tie(a, b, c, d);
  } else if constexpr (Count == 5) {
    auto& [a, b, c, d, e] = self;
    return std::tie(a, b, c, d, e);
  } else if constexpr (Count == 6) {
    auto& [a, b, c, d, e, f] = self;
    return std::tie(a, b, c, d, e, f);
  } else if constexpr (Count == 7) {
    auto& [a, b, c, d, e, f, g] = self;
    return std::tie(a, b, c, d, e, f, g);
  } else if constexpr (Count == 8) {
    auto& [a, b, c, d, e, f, g, h] = self;
    return std::tie(a, b, c, d, e, f, g, h);
  } else if constexpr (Count == 9) {
    auto& [a, b, c, d, e, f, g, h, i] = self;
    return std::tie(a, b, c, d, e, f, g, h, i);
  } else if constexpr (Count == 10) {
    auto& [a, b, c, d, e, f, g, h, i, j] = self;
    return std::tie(a, b, c, d, e, f, g, h, i, j);
  } else if constexpr (Count == 11) {
    auto& [a, b, c, d, e, f, g, h, i, j, k] = self;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k);
  } else {
    static_assert(Count == 12, "add a branch for a struct of this size");
    auto& [a, b, c, d, e, f, g, h, i, j, k, l] = self;
    return std::tie(a, b, c, d, e, f, g, h, i, j, k, l);
  }
}

}  // namespace worldbake::baker
