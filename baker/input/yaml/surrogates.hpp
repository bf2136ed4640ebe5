#pragma once

#include <cstdint>

// UTF-16, and so JSON's `\u` escapes, write a character past U+FFFF as a pair of surrogates.
namespace worldbake::baker {

constexpr bool is_high_surrogate(std::uint32_t unit) {
  return unit >= 0xD800U && unit < 0xDC00U;
}

constexpr bool is_low_surrogate(std::uint32_t unit) {
  return unit >= 0xDC00U && unit < 0xE000U;
}

constexpr std::uint32_t join_surrogates(std::uint32_t high, std::uint32_t low) {
  return 0x10000U + ((high - 0xD800U) << 10U) + (low - 0xDC00U);
}

}  // namespace worldbake::baker
