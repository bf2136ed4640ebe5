#include "baker/cooking/mesh/quantizer.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "baker/cooking/common/cooked_bytes.hpp"

namespace worldbake::baker {
namespace {

constexpr double least_position_steps = (1 << 14) - 1;
constexpr double least_uv_steps = (1 << 12) - 1;

/// The least and the greatest of one coordinate.
struct Spread {
  double low = 0;
  double high = 0;

  double size() const { return high - low; }
};

template <class Attribute>
Spread spread_of(const Geometry& geometry, Attribute Vertex::*attribute, float Attribute::*axis) {
  std::optional<Spread> spread;
  for (const MeshPart& part : geometry.parts) {
    for (const Vertex& vertex : part.vertices) {
      const double value = vertex.*attribute.*axis;
      const Spread before = spread.value_or(Spread{value, value});
      spread = {std::min(before.low, value), std::max(before.high, value)};
    }
  }
  return spread.value_or(Spread());
}

/// The largest power of two that divides `size` into at least so many steps.
float step_for(double size, double least_steps) {
  constexpr double smallest = std::numeric_limits<float>::min();
  return std::ldexp(1.0F, std::ilogb(std::max(size / least_steps, smallest)));
}

float origin_for(Spread spread, float step) {
  return to_f32(std::floor(spread.low / step) * step);
}

PositionGrid position_grid_of(const Geometry& geometry) {
  const auto along = [&](float Vec3::*axis) {
    return spread_of(geometry, &Vertex::position, axis);
  };
  const auto [x, y, z] = std::array{along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)};
  const float step = step_for(std::max({x.size(), y.size(), z.size()}), least_position_steps);
  return {{origin_for(x, step), origin_for(y, step), origin_for(z, step)}, step};
}

UvGrid uv_grid_of(const Geometry& geometry, Vec2 Vertex::*uv) {
  const Spread u = spread_of(geometry, uv, &Vec2::x);
  const Spread v = spread_of(geometry, uv, &Vec2::y);
  const Vec2 step{step_for(u.size(), least_uv_steps), step_for(v.size(), least_uv_steps)};
  return {{origin_for(u, step.x), origin_for(v, step.y)}, step};
}

std::uint16_t steps_to(float value, float origin, float step) {
  return static_cast<std::uint16_t>(std::lround((double{value} - origin) / step));
}

std::int8_t signed_byte_for(float value) {
  return static_cast<std::int8_t>(std::lround(std::clamp(value, -1.0F, 1.0F) * 127));
}

}  // namespace

MeshGrids quantize(Geometry& geometry) {
  const MeshGrids grids{position_grid_of(geometry), uv_grid_of(geometry, &Vertex::uv),
                        uv_grid_of(geometry, &Vertex::second_uv)};
  for (MeshPart& part : geometry.parts) {
    for (Vertex& vertex : part.vertices) {
      const Vec3 moved = grids.positions.at(quantized(vertex.position, grids.positions));
      vertex.position = {to_f32(moved.x), to_f32(moved.y), to_f32(moved.z)};
    }
  }
  return grids;
}

QuantizedPosition quantized(Vec3 position, const PositionGrid& grid) {
  return {steps_to(position.x, grid.origin.x, grid.step),
          steps_to(position.y, grid.origin.y, grid.step),
          steps_to(position.z, grid.origin.z, grid.step), 0};
}

QuantizedUv quantized(Vec2 uv, const UvGrid& grid) {
  return {steps_to(uv.x, grid.origin.x, grid.step.x), steps_to(uv.y, grid.origin.y, grid.step.y)};
}

// A source's normal need not have a length of one, and a long one would lose its direction.
QuantizedDirection quantized(Vec4 direction) {
  const auto [x, y, z, w] = direction;
  const Vec3 unit = direction_of(Vector{x, y, z});
  return {signed_byte_for(unit.x), signed_byte_for(unit.y), signed_byte_for(unit.z),
          signed_byte_for(w)};
}

// Rounding the running total keeps each weight within one step, and the sum exact.
std::array<std::uint8_t, 4 * detail::most_joint_sets> quantized_weights(const Deformation& of) {
  std::array<std::uint8_t, 4 * detail::most_joint_sets> bytes{};
  const double total = std::accumulate(of.weights.begin(), of.weights.end(), 0.0);
  double so_far = 0;
  std::int64_t given = 0;
  for (std::size_t index = 0; index < bytes.size() && total > 0; ++index) {
    so_far += of.weights[index];
    const std::int64_t due = std::llround(255 * so_far / total);
    bytes[index] = static_cast<std::uint8_t>(due - std::exchange(given, due));
  }
  return bytes;
}

}  // namespace worldbake::baker
