#pragma once

#include <cstdint>

namespace worldbake::detail {

/// The first half of the SHA-256 of a type's layout. No file holds one: the runtime works them out.
struct LayoutDigest {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  bool operator==(const LayoutDigest&) const = default;
};

/// What the game's code believes about one type or struct.
struct Expectation {
  const char* name;
  std::uint64_t name_hash;
  std::uint64_t layout_hash;
  /// The hashes find the type and notice honest changes, but a file can be made to match them.
  /// This is zero in a header that was generated for format version 1.
  LayoutDigest digest{};
};

/// A generated header specialises this for each of its structs, with a `static constexpr
/// Expectation expected`. It stands outside the struct so that no field's name can clash with it.
template <class T>
struct Generated;

}  // namespace worldbake::detail
