#pragma once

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

}  // namespace worldbake::baker
