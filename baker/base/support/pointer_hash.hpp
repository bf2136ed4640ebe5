#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

namespace worldbake::baker {

/// Hashes a pair or a tuple of pointers well enough for a table whose size is a power of two.
struct PointerHash {
  std::size_t operator()(const auto& pointers) const {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15U;
    const auto mix = [](const auto*... parts) {
      std::uint64_t sum = 0;
      ((sum = (sum + reinterpret_cast<std::uintptr_t>(parts)) * golden_ratio), ...);
      return sum >> 32U;
    };
    return std::apply(mix, pointers);
  }
};

}  // namespace worldbake::baker
