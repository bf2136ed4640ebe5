#pragma once

#include <cstdint>
#include <string_view>

#include "formats/hashing/hash.hpp"

// Keys and names are a few bytes long, and are looked up millions of times. Calling a library to
// hash or compare one takes longer than the work itself.
namespace worldbake::baker {

/// Two machine words that tell apart any two texts of the same size, up to sixteen bytes.
struct TextEnds {
  static constexpr std::size_t most = 16;

  explicit TextEnds(std::string_view text) {
    const detail::Bytes bytes = detail::bytes_of(text);
    if (text.size() >= 8) {
      first = detail::load<std::uint64_t>(bytes.data());
      last = detail::load<std::uint64_t>(&bytes[text.size() - 8]);
    } else if (text.size() >= 4) {
      first = detail::load<std::uint32_t>(bytes.data());
      last = detail::load<std::uint32_t>(&bytes[text.size() - 4]);
    } else if (!text.empty()) {
      first = std::to_integer<std::uint64_t>(bytes.front()) << 8U |
              std::to_integer<std::uint64_t>(bytes[text.size() / 2]);
      last = std::to_integer<std::uint64_t>(bytes.back());
    }
  }

  bool operator==(const TextEnds&) const = default;

  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

struct TextHash {
  std::uint64_t operator()(std::string_view text) const { return (*this)(text, TextEnds(text)); }

  std::uint64_t operator()(std::string_view text, const TextEnds& ends) const {
    if (text.size() > TextEnds::most) {
      return detail::hash(text);
    }
    const auto mix = [](std::uint64_t word) {
      word *= 0x9E37'79B9'7F4A'7C15U;
      return word ^ (word >> 32U);
    };
    return mix(mix(ends.first) + 3 * mix(ends.last) + text.size());
  }
};

struct TextEqual {
  bool operator()(std::string_view one, std::string_view other) const {
    return one.size() == other.size() &&
           (one.size() > TextEnds::most ? one == other : TextEnds(one) == TextEnds(other));
  }
};

}  // namespace worldbake::baker
