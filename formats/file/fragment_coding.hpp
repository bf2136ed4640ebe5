#pragma once

#include "formats/file/fragments.hpp"

// What the reading and the writing of fragments share. Those are apart so that a game links only
// one.
namespace worldbake::detail {

/// Values and steps both run from 1 to this, so that neither can be taken for the lack of one.
inline constexpr std::uint64_t ring_size = no_index - 1;

inline bool has_plane(Bytes present, std::size_t plane) {
  return (present[plane / 8] >> (plane % 8) & std::byte{1}) != std::byte{0};
}

/// Replaces each word that has a value with `convert(word, last)`, which also updates `last`.
template <class Convert>
void convert_words(std::span<std::byte> records, const StrandRecord& strand, Convert convert) {
  for (std::size_t word = 0; word < strand.stride / sizeof(std::uint32_t); ++word) {
    if ((strand.relative_words >> word & 1U) == 0) {
      continue;
    }
    std::uint64_t last = 0;
    for (std::size_t at = word * sizeof(std::uint32_t); at < records.size(); at += strand.stride) {
      const auto value = load<std::uint32_t>(&records[at]);
      if (value != 0 && value != no_index) {
        store(&records[at], static_cast<std::uint32_t>(convert(value, last)));
      }
    }
  }
}

}  // namespace worldbake::detail
