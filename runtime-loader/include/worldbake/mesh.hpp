#pragma once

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
  std::span<const Vec3> positions() const;

  /// Each has an item for every vertex, or is empty if the source has no such attribute.
  std::span<const Vec3> normals() const;
  std::span<const Vec4> tangents() const;  ///< `w` is the sign of the bitangent.
  std::span<const Vec2> uvs() const;       ///< (0, 0) is a texture's top left corner.
  std::span<const Vec2> second_uvs() const;
  std::span<const Color> colors() const;

  /// Three for each triangle, counter-clockwise from its front. All are below `vertex_count()`.
  std::size_t index_count() const;
  IndexFormat index_format() const;
  std::span<const std::byte> index_bytes() const;

  /// One index, in either format. `place` must be less than `index_count()`, and the mesh must
  /// not be on the GPU.
  std::uint32_t index(std::size_t place) const;

  std::size_t submesh_count() const;

  /// Empty if there is no such submesh.
  Submesh submesh(std::size_t place) const;

 private:
  Mesh(const detail::MeshHeader& header, bool has_bulk) : header_(&header), has_bulk_(has_bulk) {}

  const detail::MeshHeader* header_;
  bool has_bulk_;  ///< The vertices and indices are in memory.
};

}  // namespace worldbake
