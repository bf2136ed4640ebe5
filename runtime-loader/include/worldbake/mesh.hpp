#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake {

namespace detail {
struct MeshHeader;
}

/// Consecutive triangles of a mesh that have one material.
struct Submesh {
  std::uint32_t first_index = 0;
  std::uint32_t index_count = 0;
  std::string_view material;  ///< Its name in the source, or empty.
  MeshBounds bounds;

  /// The material itself, which is loaded for as long as the mesh is. Its id is zero if it has
  /// none.
  ResourceRef<ResourceKind::material> material_resource{};
};

/// A shape that a mesh can take. A vertex moves by its item of each array, times the target's
/// weight. An array is empty if no target of the mesh moves that attribute.
struct MorphTarget {
  std::string_view name;
  float weight = 0;  ///< The weight to use while nothing animates it.
  std::span<const Vec3> positions;
  std::span<const Vec3> normals;
  std::span<const Vec3> tangents;
};

/// Where a mesh's arrays lie in its cooked bytes, for a game that puts all of those in one buffer.
/// An array that the mesh lacks has no size.
struct MeshLayout {
  ByteRange positions;
  ByteRange normals;
  ByteRange tangents;
  ByteRange uvs;
  ByteRange second_uvs;
  ByteRange colors;
  ByteRange indices;

  // These have an item for every vertex in the first set or target, then in the second, and so on.
  ByteRange joints{};
  ByteRange weights{};
  ByteRange morph_positions{};
  ByteRange morph_normals{};
  ByteRange morph_tangents{};
};

/// A level of detail: some triangles over the vertices of a mesh, in its format of indices.
struct MeshLod {
  float error = 0;  ///< About how far it strays from the full mesh, in the mesh's own units.
  std::size_t index_count = 0;
  ByteRange indices;                       ///< Where they lie in the mesh's cooked bytes.
  std::span<const std::byte> index_bytes;  ///< These are empty if the mesh is on the GPU.
};

/// The vertices of a mesh that has `quantize: true`. Each array has an item for every vertex, or is
/// empty. Colours, joints and morph targets are as in any mesh.
struct QuantizedVertices {
  std::span<const QuantizedPosition> positions;
  std::span<const QuantizedDirection> normals;
  std::span<const QuantizedDirection> tangents;
  std::span<const QuantizedUv> uvs;
  std::span<const QuantizedUv> second_uvs;
  std::array<std::span<const QuantizedWeights>, 2> weights;  ///< One for each set of joints.
};

/// A view of a `mesh` resource, cheap to copy. It lives as long as the resource is loaded.
///
/// A mesh that is on the GPU has its counts, bounds, layout and submeshes here, and empty arrays.
class Mesh {
 public:
  /// Takes what `World::resource` gives, and passes on its failure. Otherwise it checks the bytes,
  /// and fails with `wrong_type`, `newer_format` or `damaged`. That reads every index, so keep the
  /// view instead of making one each frame.
  static Result<Mesh> view(const Result<Resource>& resource);

  MeshBounds bounds() const;
  MeshLayout layout() const;

  std::size_t vertex_count() const;

  /// A quantised mesh has its vertices in `quantized()`. Its `positions`, `normals`, `tangents`,
  /// UVs and `weights` are empty. The grids of any other mesh change nothing: their origins are
  /// zero and their steps one.
  bool is_quantized() const;
  QuantizedVertices quantized() const;
  MeshGrids grids() const;

  std::span<const Vec3> positions() const;

  /// Each has an item for every vertex, or is empty if the source has no such attribute.
  std::span<const Vec3> normals() const;
  std::span<const Vec4> tangents() const;  ///< `w` is the sign of the bitangent.
  std::span<const Vec2> uvs() const;       ///< (0, 0) is a texture's top left corner.
  std::span<const Vec2> second_uvs() const;
  std::span<const Color> colors() const;  ///< They are linear, not sRGB.

  /// A skinned mesh has one set of four joints for each vertex, or two if some vertex needs more.
  std::size_t joint_set_count() const;

  /// How many joints a skeleton needs to move this mesh. Every joint of a vertex is below this.
  std::size_t joint_count() const;

  /// Each is empty if there is no such set. A vertex's weights add up to one over all the sets.
  std::span<const VertexJoints> joints(std::size_t set = 0) const;
  std::span<const Vec4> weights(std::size_t set = 0) const;

  std::size_t morph_target_count() const;

  /// Empty if there is no such target.
  MorphTarget morph_target(std::size_t place) const;

  /// Three for each triangle, counter-clockwise from its front. All are below `vertex_count()`.
  std::size_t index_count() const;
  IndexFormat index_format() const;
  std::span<const std::byte> index_bytes() const;

  /// One index, in either format. `place` must be less than `index_count()`, and the mesh must
  /// not be on the GPU.
  std::uint32_t index(std::size_t place) const;

  std::size_t submesh_count() const;

  /// Empty if there is no such submesh or level. Its `first_index` counts from the start of that
  /// level's indices.
  Submesh submesh(std::size_t place, std::size_t lod = 0) const;

  /// The levels of detail. Level 0 is the full mesh, and each later one has at least the error of
  /// the one before. `lod` is empty if there is no such level.
  std::size_t lod_count() const;
  MeshLod lod(std::size_t level) const;

  /// The simplest level whose error is at most this. For an error of one pixel, pass the distance
  /// to the mesh, times the angle of a pixel in radians, divided by the mesh's scale.
  std::size_t lod_for(float error) const;

 private:
  Mesh(const detail::MeshHeader& header, bool has_bulk) : header_(&header), has_bulk_(has_bulk) {}

  const detail::MeshHeader* header_;
  bool has_bulk_;  ///< The vertices and indices are in memory.
};

}  // namespace worldbake
