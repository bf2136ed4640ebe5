#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::detail {

/// The one hash of the format, which is 64-bit XXH3 with no seed.
std::uint64_t hash(Bytes bytes);

inline std::uint64_t hash(std::string_view text) {
  return hash(bytes_of(text));
}

/// The hash of the numbers' bytes.
inline std::uint64_t hash_numbers(std::initializer_list<std::uint64_t> numbers) {
  return hash(std::as_bytes(std::span(numbers)));
}

/// Computes the same hash for bytes that arrive in pieces.
class Hasher {
 public:
  Hasher();

  void add(Bytes bytes);
  void add(std::uint64_t number) { add(std::as_bytes(std::span(&number, 1))); }
  std::uint64_t result() const;

 private:
  alignas(64) std::byte state_[576];
};

}  // namespace worldbake::detail
