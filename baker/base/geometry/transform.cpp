#include "baker/base/geometry/transform.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace worldbake::baker {
namespace {

struct SineAndCosine {
  double sine;
  double cosine;
};

/// The C library's sine differs between systems in its last bit. This one does not, and is exact
/// at right angles.
SineAndCosine sine_and_cosine(double degrees) {
  const double within_turn = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);
  const double quarters = std::round(within_turn / 90);
  const double angle = (within_turn - quarters * 90) * (std::numbers::pi / 180);
  double sine = 1;
  double cosine = 1;
  for (int power = 16; power > 0; power -= 2) {  // Taylor's series, by Horner's rule.
    sine = 1 - sine * (angle * angle / (power * (power + 1)));
    cosine = 1 - cosine * (angle * angle / (power * (power - 1)));
  }
  sine *= angle;
  const std::array by_quarter{sine, cosine, -sine, -cosine};
  const auto quarter = static_cast<std::size_t>(quarters + 4);
  return {by_quarter[quarter % 4], by_quarter[(quarter + 1) % 4]};
}

}  // namespace

Rotation Rotation::about(int axis, double degrees) {
  const auto [sine, cosine] = sine_and_cosine(degrees / 2);
  return {axis == 0 ? sine : 0, axis == 1 ? sine : 0, axis == 2 ? sine : 0, cosine};
}

std::optional<Rotation> Rotation::normalised(const std::array<double, 4>& parts) {
  double largest = 0;
  for (const double part : parts) {
    largest = std::max(largest, std::abs(part));
  }
  if (largest == 0) {
    return std::nullopt;
  }
  // Dividing by the largest first keeps the squares from overflowing.
  const Rotation r{parts[0] / largest, parts[1] / largest, parts[2] / largest, parts[3] / largest};
  const double length = std::sqrt(r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w);
  return Rotation{r.x / length, r.y / length, r.z / length, r.w / length};
}

Rotation Rotation::operator*(const Rotation& other) const {
  return {w * other.x + x * other.w + y * other.z - z * other.y,
          w * other.y - x * other.z + y * other.w + z * other.x,
          w * other.z + x * other.y - y * other.x + z * other.w,
          w * other.w - x * other.x - y * other.y - z * other.z};
}

Vector Rotation::turn(const Vector& vector) const {
  const Vector once = cross({x, y, z}, vector);
  const Vector twice = cross({x, y, z}, once);
  Vector turned{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    turned[axis] = vector[axis] + 2 * (w * once[axis] + twice[axis]);
  }
  return turned;
}

Quat Rotation::rounded() const {
  const auto round = [](double part) { return static_cast<float>(without_residue(part, 1)); };
  return {round(x), round(y), round(z), round(w)};
}

}  // namespace worldbake::baker
