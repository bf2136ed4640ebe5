#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace worldbake::baker {

/// The light that an sRGB value from 0 to 1 stands for. The C library's `pow` differs between
/// systems in its last bit, and this function does not.
constexpr float linear_of(double srgb) {
  if (srgb <= 0.04045) {
    return static_cast<float>(srgb / 12.92);
  }
  const double base = (srgb + 0.055) / 1.055;
  double root = 1;
  for (int step = 0; step < 20; ++step) {  // The fifth root, by Newton's method.
    root = (4 * root + base / (root * root * root * root)) / 5;
  }
  return static_cast<float>(base * base * root * root);
}

/// The light for `first`, out of 255, and for each step of one after it.
template <std::size_t Count>
constexpr std::array<float, Count> linear_values(double first) {
  std::array<float, Count> values{};
  for (std::size_t index = 0; index < Count; ++index) {
    values[index] = linear_of((first + static_cast<double>(index)) / 255);
  }
  return values;
}

inline constexpr std::array<float, 256> linear_of_byte = linear_values<256>(0);
inline constexpr std::array<float, 255> linear_between_bytes = linear_values<255>(0.5);

/// The nearest sRGB byte for some light.
inline std::uint8_t srgb_byte_of(float linear) {
  std::size_t byte = 0;
  for (std::size_t step = 128; step > 0; step /= 2) {
    byte += linear >= linear_between_bytes[byte + step - 1] ? step : 0;
  }
  return static_cast<std::uint8_t>(byte);
}

}  // namespace worldbake::baker
