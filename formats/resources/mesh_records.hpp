#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

/// The arrays of a cooked mesh, in the order in which they lie. The first six are attributes.
enum class MeshArray {
  positions,
  normals,
  tangents,
  uvs,
  second_uvs,
  colors,
  indices,
  submeshes,
  text,
};

inline constexpr std::size_t mesh_attribute_count = 6;
inline constexpr std::array<std::string_view, 2> index_format_names{"u16", "u32"};

constexpr std::uint8_t bit_of(MeshArray attribute) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(attribute));
}

struct SubmeshRecord {
  Range indices;
  Range material;  ///< The material's name, in the mesh's text.
  MeshBounds bounds;
};

/// Starts a cooked mesh. Its arrays follow, each at the next multiple of 16 bytes.
struct MeshHeader {
  std::array<char, 4> tag{'W', 'B', 'M', 'S'};
  IndexFormat index_format = IndexFormat::u16;
  std::uint8_t attributes = 0;  ///< This has the `bit_of` each attribute that the mesh has.
  std::uint16_t reserved = 0;
  std::uint32_t vertex_count = 0;
  std::uint32_t index_count = 0;
  std::uint32_t submesh_count = 0;
  std::uint32_t text_size = 0;
  MeshBounds bounds;

  bool has(MeshArray attribute) const { return (attributes & bit_of(attribute)) != 0; }

  std::uint64_t size_of(MeshArray array) const {
    constexpr std::array<std::uint64_t, 6> strides{sizeof(Vec3), sizeof(Vec3), sizeof(Vec4),
                                                   sizeof(Vec2), sizeof(Vec2), sizeof(Color)};
    switch (array) {
      case MeshArray::indices:
        return std::uint64_t{index_count} * (index_format == IndexFormat::u16 ? 2 : 4);
      case MeshArray::submeshes:
        return std::uint64_t{submesh_count} * sizeof(SubmeshRecord);
      case MeshArray::text:
        return text_size;
      default:
        return has(array) ? vertex_count * strides[static_cast<std::size_t>(array)] : 0;
    }
  }

  std::uint64_t offset_of(MeshArray array) const {
    std::uint64_t offset = sizeof(MeshHeader);
    for (int earlier = 0; earlier < static_cast<int>(array); ++earlier) {
      offset += align_up(size_of(static_cast<MeshArray>(earlier)), 16);
    }
    return offset;
  }

  std::uint64_t total_size() const { return offset_of(MeshArray::text) + text_size; }

  /// A mesh's *facts* are its header, and then all from its submeshes on. This is the size of the
  /// vertices and indices that they leave out.
  std::uint64_t bulk_size() const { return offset_of(MeshArray::submeshes) - sizeof(MeshHeader); }
};

static_assert(sizeof(SubmeshRecord) == 40 && sizeof(MeshHeader) == 48);

}  // namespace worldbake::detail
