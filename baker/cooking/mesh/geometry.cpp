#include "baker/cooking/mesh/geometry.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/cooking/common/uncookable.hpp"

namespace worldbake::baker {
namespace {

std::uint64_t size_of(std::uint64_t vertices, std::uint64_t indices) {
  return std::min(vertices, limits::file_bytes) * sizeof(Vertex) +
         std::min(indices, limits::file_bytes) * sizeof(std::uint32_t);
}

}  // namespace

void GeometryBudget::add(std::uint64_t vertices, std::uint64_t indices) {
  vertices_ += vertices;
  indices_ += indices;
  if (const std::uint64_t total = size_of(vertices_, indices_); total > limits::file_bytes) {
    check_resource_size(total, fmt::format("it has at least {} vertices and {} indices",
                                           counted(vertices_, ""), counted(indices_, "")));
  }
  // The mesh is held four times: as read, as optimised, as cooked and as compressed.
  memory_.add(4 * size_of(vertices, indices));
}

Vec3 direction_of(const Vector& vector) {
  const double length = std::sqrt(dot(vector, vector));
  return length > 0 ? narrowed({vector[0] / length, vector[1] / length, vector[2] / length})
                    : Vec3();
}

Vector area_vector(Vec3 first, Vec3 second, Vec3 third) {
  const auto from_first = [&](Vec3 to) {
    return Vector{double{to.x} - first.x, double{to.y} - first.y, double{to.z} - first.z};
  };
  return cross(from_first(second), from_first(third));
}

Color color_of(float red, float green, float blue, float alpha) {
  const auto byte_of = [](float fraction) {
    return static_cast<std::uint8_t>(fraction > 0 ? std::lround(std::min(fraction, 1.0F) * 255)
                                                  : 0);
  };
  return {byte_of(red), byte_of(green), byte_of(blue), byte_of(alpha)};
}

}  // namespace worldbake::baker
