#include "baker/cooking/texture/blending.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace worldbake::baker {
namespace {

using Shade = std::array<double, 3>;

double luminosity_of(const Shade& color) {
  return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

double saturation_of(const Shade& color) {
  return std::ranges::max(color) - std::ranges::min(color);
}

Shade with_saturation(Shade color, double saturation) {
  const double least = std::ranges::min(color);
  const double spread = saturation_of(color);
  for (double& channel : color) {
    channel = spread > 0 ? (channel - least) * saturation / spread : 0;
  }
  return color;
}

/// A colour that this takes out of range is drawn toward grey until it fits.
Shade with_luminosity(Shade color, double luminosity) {
  const double own = luminosity_of(color);
  const auto [least, most] = std::ranges::minmax(color);
  double share = 1;
  if (own - least > luminosity) {
    share = luminosity / (own - least);
  } else if (most - own > 1 - luminosity) {
    share = (1 - luminosity) / (most - own);
  }
  for (double& channel : color) {
    channel = luminosity + (channel - own) * share;
  }
  return color;
}

double hard_light(double below, double above) {
  return above <= 0.5 ? 2 * below * above : 1 - 2 * (1 - below) * (1 - above);
}

double soft_light(double below, double above) {
  const double lifted = below <= 0.25 ? ((16 * below - 12) * below + 4) * below : std::sqrt(below);
  return below + (2 * above - 1) * (above <= 0.5 ? below * (1 - below) : lifted - below);
}

double ratio_up_to_one(double part, double whole) {
  return part > 0 ? part / std::max(part, whole) : 0;
}

double mix_channel(double below, double above, BlendMode mode) {
  switch (mode) {
    case BlendMode::multiply:
      return below * above;
    case BlendMode::screen:
      return below + above - below * above;
    case BlendMode::overlay:
      return hard_light(above, below);  // NOLINT(readability-suspicious-call-argument)
    case BlendMode::darken:
      return std::min(below, above);
    case BlendMode::lighten:
      return std::max(below, above);
    case BlendMode::color_dodge:
      return ratio_up_to_one(below, 1 - above);
    case BlendMode::color_burn:
      return 1 - ratio_up_to_one(1 - below, above);
    case BlendMode::hard_light:
      return hard_light(below, above);
    case BlendMode::soft_light:
      return soft_light(below, above);
    case BlendMode::difference:
      return std::abs(below - above);
    case BlendMode::exclusion:
      return below + above - 2 * below * above;
    case BlendMode::addition:
      return std::min(below + above, 1.0);
    case BlendMode::subtract:
      return std::max(below - above, 0.0);
    case BlendMode::divide:
      return ratio_up_to_one(below, above);
    default:
      return above;
  }
}

Shade mix_colors(const Shade& below, const Shade& above, BlendMode mode) {
  switch (mode) {
    case BlendMode::hue:
      return with_luminosity(with_saturation(above, saturation_of(below)), luminosity_of(below));
    case BlendMode::saturation:
      return with_luminosity(with_saturation(below, saturation_of(above)), luminosity_of(below));
    case BlendMode::color:
      return with_luminosity(above, luminosity_of(below));
    case BlendMode::luminosity:
      return with_luminosity(below, luminosity_of(above));
    default:
      return {mix_channel(below[0], above[0], mode), mix_channel(below[1], above[1], mode),
              mix_channel(below[2], above[2], mode)};
  }
}

}  // namespace

Color blend(Color below, Color above, unsigned opacity, BlendMode mode) {
  if (above.a == 0 || opacity == 0) {
    return below;
  }
  const auto rgb_of = [](Color color) {
    return Shade{color.r / 255.0, color.g / 255.0, color.b / 255.0};
  };
  const Shade lower = rgb_of(below);
  const Shade upper = rgb_of(above);
  const Shade mixed = mix_colors(lower, upper, mode);
  const double lower_alpha = below.a / 255.0;
  const double upper_alpha = above.a / 255.0 * opacity / 255;
  const double alpha = upper_alpha + lower_alpha * (1 - upper_alpha);
  const auto byte = [](double share) {
    return static_cast<std::uint8_t>(std::lround(share * 255));
  };
  const auto channel = [&](std::size_t index) {
    const double laid = upper[index] + lower_alpha * (mixed[index] - upper[index]);
    return byte(lower[index] + (laid - lower[index]) * upper_alpha / alpha);
  };
  return {channel(0), channel(1), channel(2), byte(alpha)};
}

}  // namespace worldbake::baker
