#pragma once

#include <cstdint>

#include "worldbake/values/math.hpp"

namespace worldbake::baker {

/// The ways to lay one colour on another, with the numbers that Aseprite gives them. All but the
/// last three are defined by the W3C's "Compositing and Blending".
enum class BlendMode : std::uint16_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide,
};

/// Lays `above` on `below`. Neither is premultiplied, and `opacity` is out of 255.
Color blend(Color below, Color above, unsigned opacity, BlendMode mode);

}  // namespace worldbake::baker
