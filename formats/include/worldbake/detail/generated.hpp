#pragma once

#include <cstdint>

namespace worldbake::detail {

/// What the game's code believes about one type or struct.
struct Expectation {
  const char* name;
  std::uint64_t name_hash;
  std::uint64_t layout_hash;
};

/// A generated header specialises this for each of its structs, with a `static constexpr
/// Expectation expected`. It stands outside the struct so that no field's name can clash with it.
template <class T>
struct Generated;

}  // namespace worldbake::detail
