#include "baker/cooking/mesh/geometry.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/support/packing.hpp"
#include "baker/cooking/common/uncookable.hpp"

namespace worldbake::baker {
namespace {

std::uint64_t size_of(std::uint64_t vertices, std::uint64_t indices) {
  constexpr std::uint64_t attribute_bytes = offsetof(Vertex, deformation);
  return std::min(vertices, limits::file_bytes) * attribute_bytes +
         std::min(indices, limits::file_bytes) * sizeof(std::uint32_t);
}

template <class Floats>
bool has_only_finite(const Floats& value) {
  const auto numbers = std::bit_cast<std::array<float, sizeof(value) / sizeof(float)>>(value);
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

}  // namespace

bool Deformation::add_joint(float joint, float weight) {
  if (!std::isfinite(weight) || weight <= 0) {
    return true;
  }
  if (std::isnan(joint) || joint < 0 || joint > 65'535) {
    throw Uncookable(fmt::format("a vertex names the joint {}", joint));
  }
  const bool has_room = weights.back() == 0;
  auto number = static_cast<std::uint16_t>(joint);
  for (std::size_t place = 0; place < weights.size(); ++place) {
    if (weight > weights[place]) {
      std::swap(weight, weights[place]);
      std::swap(number, joints[place]);
    }
  }
  return has_room;
}

void Deformation::normalise_weights() {
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (float& weight : weights) {
    weight = sum > 0 ? static_cast<float>(weight / sum) : 0;
  }
  weights[0] = sum > 0 ? weights[0] : 1;
}

std::uint32_t Geometry::add_deformation(Deformation deformation) {
  const Digest content = digest_for("", deformation.joints, deformation.weights,
                                    detail::text_of(std::as_bytes(std::span(deformation.moves))));
  const auto [entry, is_new] =
      deformations_by_content.try_emplace(content, static_cast<std::uint32_t>(deformations.size()));
  if (is_new) {
    deformations.push_back(std::move(deformation));
  }
  return entry->second;
}

void mend_vertices(Geometry& geometry, CookWarnings& warnings) {
  bool has_mended = false;
  const auto mend = [&](auto& value, auto usual) {
    if (!has_only_finite(value)) {
      value = usual;
      has_mended = true;
    }
  };
  const auto check = [](Vec3 position) {
    if (!has_only_finite(position)) {
      throw Uncookable("a vertex has a position that is infinite, or is not a number");
    }
  };
  for (MeshPart& part : geometry.parts) {
    for (Vertex& vertex : part.vertices) {
      check(vertex.position);
      mend(vertex.normal, Vertex().normal);
      mend(vertex.tangent, Vertex().tangent);
      mend(vertex.uv, Vec2());
      mend(vertex.second_uv, Vec2());
    }
  }
  for (Deformation& deformation : geometry.deformations) {
    for (std::size_t move = 0; move < deformation.moves.size(); ++move) {
      move % 3 == 0 ? check(deformation.moves[move]) : mend(deformation.moves[move], Vec3());
    }
  }
  if (has_mended) {
    warn(warnings, Warning::bad_value,
         "a normal, tangent or UV is infinite or is not a number; such a normal becomes its "
         "triangle's, and such a UV becomes 0, 0");
  }
}

void GeometryBudget::add_bytes(std::uint64_t bytes) {
  other_bytes_ += bytes;
  check_resource_size(
      size_of(vertices_, indices_) + other_bytes_,
      "it has at least " + readable_size(other_bytes_) + " of joints, morph targets and instances");
  memory_.add(3 * bytes);
}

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
