#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "baker/base/geometry/transform.hpp"
#include "baker/base/support/memory_pool.hpp"
#include "formats/resources/mesh_records.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake::baker {

/// A vertex with every attribute. An attribute that the source lacks keeps its default from here.
struct Vertex {
  Vec3 position;
  Vec3 normal;
  Vec4 tangent{1, 0, 0, 1};
  Vec2 uv;
  Vec2 second_uv;
  Color color{255, 255, 255, 255};
};

/// The triangles that become one submesh.
struct MeshPart {
  std::string material;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Each triangle has three indices into `vertices`.
};

/// A mesh as a reader gives it, before it is optimised and written.
struct Geometry {
  std::vector<MeshPart> parts;
  /// A bit for each attribute that any part has.
  std::uint8_t attributes = detail::bit_of(detail::MeshArray::positions);

  void add_attribute(detail::MeshArray attribute) { attributes |= detail::bit_of(attribute); }
};

/// Counts the vertices and indices that a reader is about to make.
class GeometryBudget {
 public:
  explicit GeometryBudget(MemoryLease& memory) : memory_(memory) {}

  /// Waits until the memory is free. Throws Uncookable if the total is past the limit for one
  /// resource.
  void add(std::uint64_t vertices, std::uint64_t indices);

 private:
  MemoryLease& memory_;
  std::uint64_t vertices_ = 0;
  std::uint64_t indices_ = 0;
};

inline Vector widened(Vec3 vector) {
  return {vector.x, vector.y, vector.z};
}

inline Vec3 narrowed(const Vector& vector) {
  return {static_cast<float>(vector[0]), static_cast<float>(vector[1]),
          static_cast<float>(vector[2])};
}

/// `vector` scaled to length one, or zero if it has no direction.
Vec3 direction_of(const Vector& vector);

/// The normal of a triangle. Its length is twice the triangle's area.
Vector area_vector(Vec3 first, Vec3 second, Vec3 third);

/// Makes a colour from channels that run from 0 to 1.
Color color_of(float red, float green, float blue, float alpha);

/// Cuts a polygon of three or more corners, convex or not, into triangles with the same winding. It
/// returns three indices into `corners` for each triangle. A strictly convex polygon becomes a fan
/// from its first corner.
std::vector<std::size_t> triangulate(std::span<const Vec3> corners);

}  // namespace worldbake::baker
