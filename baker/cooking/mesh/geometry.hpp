#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "baker/base/geometry/transform.hpp"
#include "baker/base/support/digest.hpp"
#include "baker/base/support/memory_pool.hpp"
#include "baker/cooking/common/cook_warning.hpp"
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
  std::uint32_t deformation = 0;  ///< Its number in the geometry's `deformations`.
};

/// How joints and morph targets move a vertex. This is kept apart from the vertex, which can then
/// be compared and reordered as a few plain bytes however many targets there are.
struct Deformation {
  std::array<std::uint16_t, 4 * detail::most_joint_sets> joints{};
  std::array<float, 4 * detail::most_joint_sets> weights{};  ///< The heaviest comes first.
  /// For each morph target in turn, what it adds to the position, the normal and the tangent. It is
  /// empty if they add nothing.
  std::vector<Vec3> moves{};

  /// Returns false if there was no room, so that the lightest joint was dropped. Throws Uncookable.
  bool add_joint(float joint, float weight);

  /// Makes the weights add up to one. A vertex that has none follows the first joint.
  void normalise_weights();
};

/// The triangles that become one submesh.
struct MeshPart {
  std::string material;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Each triangle has three indices into `vertices`.
  Id material_id{};                    ///< The material's resource, or zero.
  /// The indices of each simpler level of detail.
  std::vector<std::vector<std::uint32_t>> lods{};
};

struct MorphTargetSource {
  std::string name;
  float weight = 0;
};

/// A mesh as a reader gives it, before it is optimised and written.
struct Geometry {
  std::vector<MeshPart> parts;
  /// A bit for each attribute that any part has.
  std::uint8_t attributes = detail::bit_of(detail::MeshArray::positions);
  bool is_skinned = false;
  std::vector<MorphTargetSource> morph_targets;
  std::uint8_t morph_attributes = 0;  ///< A bit for each attribute that any target moves.
  std::vector<Deformation> deformations{{.weights = {1}}};
  std::map<Digest, std::uint32_t> deformations_by_content;
  std::vector<float> lod_errors;  ///< Each part has indices for each of these levels.
  bool shares_vertices = false;   ///< The first part has the vertices of all.

  void add_attribute(detail::MeshArray attribute) { attributes |= detail::bit_of(attribute); }
  bool has_attribute(detail::MeshArray attribute) const {
    return (attributes & detail::bit_of(attribute)) != 0;
  }

  /// Gives the deformation's number. Equal ones get the same, so that their vertices can be welded.
  std::uint32_t add_deformation(Deformation deformation);
};

/// Counts the vertices and indices that a reader is about to make.
class GeometryBudget {
 public:
  explicit GeometryBudget(MemoryLease& memory) : memory_(memory) {}

  /// Waits until the memory is free. Throws Uncookable if the total is past the limit for one
  /// resource.
  void add(std::uint64_t vertices, std::uint64_t indices);

  /// The same for anything else that a mesh is made from.
  void add_bytes(std::uint64_t bytes);

 private:
  MemoryLease& memory_;
  std::uint64_t other_bytes_ = 0;
  std::uint64_t vertices_ = 0;
  std::uint64_t indices_ = 0;
};

/// Gives a default to each normal, tangent and UV that is not finite, and warns of that once. A
/// normal then counts as missing. Throws Uncookable for a position.
void mend_vertices(Geometry& geometry, CookWarnings& warnings);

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
