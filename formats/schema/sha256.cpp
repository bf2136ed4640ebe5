#include "formats/schema/sha256.hpp"

#include <bit>
#include <cstddef>
#include <iterator>
#include <utility>

namespace worldbake::detail {
namespace {

/// The fractions of the cube roots of the first primes.
constexpr std::uint32_t round_constants[] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

constexpr std::uint32_t mix_state(std::uint32_t word, int first, int second, int third) {
  return std::rotr(word, first) ^ std::rotr(word, second) ^ std::rotr(word, third);
}

constexpr std::uint32_t mix_message(std::uint32_t word, int first, int second, unsigned shift) {
  return std::rotr(word, first) ^ std::rotr(word, second) ^ (word >> shift);
}

}  // namespace

void Sha256::add(std::uint32_t word) {
  block_[static_cast<std::size_t>(word_count_ % block_.size())] = word;
  if (++word_count_ % block_.size() == 0) {
    compress();
  }
}

std::array<std::uint32_t, 8> Sha256::finish(std::string_view last_bytes) {
  const std::uint64_t bit_count = 32 * word_count_ + 8 * std::uint64_t{last_bytes.size()};
  std::uint32_t word = 0;
  unsigned shift = 24;
  for (const char byte : last_bytes) {
    word |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
    if (shift == 0) {
      add(std::exchange(word, 0));
    }
    shift = (shift + 24) % 32;
  }
  add(word | 0x80U << shift);
  while ((word_count_ + 2) % block_.size() != 0) {
    add(0);
  }
  add(static_cast<std::uint32_t>(bit_count >> 32U));
  add(static_cast<std::uint32_t>(bit_count));
  return state_;
}

// The block is a ring that holds the last 16 words of the message schedule.
void Sha256::compress() {
  std::array<std::uint32_t, 8> working = state_;
  for (std::size_t round = 0; round < std::size(round_constants); ++round) {
    std::uint32_t& word = block_[round % 16];
    if (round >= 16) {
      word += mix_message(block_[(round - 15) % 16], 7, 18, 3) + block_[(round - 7) % 16] +
              mix_message(block_[(round - 2) % 16], 17, 19, 10);
    }
    const auto [a, b, c, d, e, f, g, h] = working;
    const std::uint32_t choice = (e & f) ^ (~e & g);
    const std::uint32_t majority = (a & b) ^ (a & c) ^ (b & c);
    const std::uint32_t sum = h + mix_state(e, 6, 11, 25) + choice + round_constants[round] + word;
    working = {sum + mix_state(a, 2, 13, 22) + majority, a, b, c, d + sum, e, f, g};
  }
  for (std::size_t index = 0; index < state_.size(); ++index) {
    state_[index] += working[index];
  }
}

}  // namespace worldbake::detail
