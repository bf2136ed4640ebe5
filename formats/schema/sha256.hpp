#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace worldbake::detail {

/// SHA-256, as FIPS 180-4 defines it, of a message of words. Each word stands for four bytes,
/// the most significant first. Unlike with `hash`, nobody can make a message for a given result.
class Sha256 {
 public:
  void add(std::uint32_t word);

  /// Ends the message, with any number of bytes more. Nothing may be added afterwards.
  std::array<std::uint32_t, 8> finish(std::string_view last_bytes = {});

 private:
  void compress();

  /// These start as the fractions of the square roots of the first primes.
  std::array<std::uint32_t, 8> state_{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                      0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  std::array<std::uint32_t, 16> block_{};
  std::uint64_t word_count_ = 0;
};

}  // namespace worldbake::detail
