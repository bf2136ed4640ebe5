#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

/// The arrays of a cooked mesh, in the order in which they lie. The first six are attributes. Only
/// a mesh that `has_details` goes on after its text.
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
  details,
  materials,
  morph_targets,
  lods,
  grids,
  joints,
  weights,
  morph_positions,
  morph_normals,
  morph_tangents,
  lod_indices,
  end,
};

inline constexpr std::size_t mesh_attribute_count = 6;
inline constexpr std::size_t most_joint_sets = 2;
inline constexpr std::uint32_t most_lods = 8;
inline constexpr std::array<std::string_view, 2> index_format_names{"u16", "u32"};

constexpr std::uint8_t bit_of(MeshArray attribute) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(attribute));
}

/// A mesh's *facts* are its header and these arrays. They stay while the rest is on the GPU.
constexpr bool is_among_facts(MeshArray array) {
  return array >= MeshArray::submeshes && array < MeshArray::joints;
}

struct SubmeshRecord {
  Range indices;
  Range material;  ///< The material's name, in the mesh's text.
  MeshBounds bounds;
};

struct MorphTargetRecord {
  Range name;  ///< In the mesh's text.
  float weight = 0;
};

/// One submesh at one level of detail. A level's records follow one another, as do their indices.
struct LodRecord {
  Range indices;    ///< Among those of the simpler levels.
  float error = 0;  ///< That of the whole level.
};

/// Starts a cooked mesh. Its arrays follow, each at the next multiple of 16 bytes.
struct MeshHeader {
  std::array<char, 4> tag{'W', 'B', 'M', 'S'};
  IndexFormat index_format = IndexFormat::u16;
  std::uint8_t attributes = 0;  ///< This has the `bit_of` each attribute that the mesh has.
  std::uint8_t has_details = 0;
  std::uint8_t is_quantized = 0;  ///< Such a mesh always has details.
  std::uint32_t vertex_count = 0;
  std::uint32_t index_count = 0;
  std::uint32_t submesh_count = 0;
  std::uint32_t text_size = 0;
  MeshBounds bounds;

  bool has(MeshArray attribute) const { return (attributes & bit_of(attribute)) != 0; }
  std::uint64_t index_size() const { return index_format == IndexFormat::u16 ? 2 : 4; }
};

/// The counts of a mesh that has materials, joints, morph targets, levels of detail or grids.
struct MeshDetails {
  std::uint32_t joint_count = 0;  ///< Every joint of a vertex is below this.
  std::uint16_t morph_target_count = 0;
  std::uint8_t joint_sets = 0;        ///< Each set gives every vertex four joints.
  std::uint8_t morph_attributes = 0;  ///< This has the `bit_of` each one that the targets move.
  std::uint32_t lod_count = 0;        ///< This does not count the full mesh.
  std::uint32_t lod_index_count = 0;
};

/// Works out where the arrays of a cooked mesh lie.
struct MeshPlan {
  MeshHeader header;
  MeshDetails details{};

  std::uint64_t size_of(MeshArray array) const {
    using Strides = std::array<std::uint8_t, mesh_attribute_count>;
    constexpr Strides exact{sizeof(Vec3), sizeof(Vec3), sizeof(Vec4),
                            sizeof(Vec2), sizeof(Vec2), sizeof(Color)};
    constexpr Strides quantized{sizeof(QuantizedPosition),  sizeof(QuantizedDirection),
                                sizeof(QuantizedDirection), sizeof(QuantizedUv),
                                sizeof(QuantizedUv),        sizeof(Color)};
    const bool is_quantized = header.is_quantized != 0;
    const Strides strides = is_quantized ? quantized : exact;
    const std::uint64_t vertices = header.vertex_count;
    switch (array) {
      case MeshArray::indices:
        return header.index_count * header.index_size();
      case MeshArray::lod_indices:
        return details.lod_index_count * header.index_size();
      case MeshArray::lods:
        return std::uint64_t{std::min(details.lod_count, most_lods)} * header.submesh_count *
               sizeof(LodRecord);
      case MeshArray::submeshes:
        return std::uint64_t{header.submesh_count} * sizeof(SubmeshRecord);
      case MeshArray::text:
        return header.text_size;
      case MeshArray::details:
        return header.has_details * sizeof(MeshDetails);
      case MeshArray::materials:
        return header.has_details * std::uint64_t{header.submesh_count} * sizeof(Id);
      case MeshArray::morph_targets:
        return details.morph_target_count * sizeof(MorphTargetRecord);
      case MeshArray::grids:
        return is_quantized ? sizeof(MeshGrids) : 0;
      case MeshArray::joints:
        return details.joint_sets * vertices * sizeof(VertexJoints);
      case MeshArray::weights:
        return details.joint_sets * vertices *
               (is_quantized ? sizeof(QuantizedWeights) : sizeof(Vec4));
      case MeshArray::morph_positions:
        return size_of_morphs(MeshArray::positions);
      case MeshArray::morph_normals:
        return size_of_morphs(MeshArray::normals);
      case MeshArray::morph_tangents:
        return size_of_morphs(MeshArray::tangents);
      default:
        return header.has(array) ? vertices * strides[static_cast<std::size_t>(array)] : 0;
    }
  }

  std::uint64_t size_of_morphs(MeshArray attribute) const {
    const std::uint64_t count = std::uint64_t{details.morph_target_count} * header.vertex_count;
    return (details.morph_attributes & bit_of(attribute)) != 0 ? count * sizeof(Vec3) : 0;
  }

  std::uint64_t offset_of(MeshArray array) const {
    std::uint64_t offset = sizeof(MeshHeader);
    for (int earlier = 0; earlier < static_cast<int>(array); ++earlier) {
      offset += align_up(size_of(static_cast<MeshArray>(earlier)), 16);
    }
    return offset;
  }

  std::uint64_t total_size() const { return end_before(MeshArray::end); }
  std::uint64_t end_of_facts() const { return end_before(MeshArray::joints); }

  /// The size of the vertices and indices that lie between the header and the other facts.
  std::uint64_t bulk_size() const { return offset_of(MeshArray::submeshes) - sizeof(MeshHeader); }

 private:
  std::uint64_t end_before(MeshArray array) const {
    return header.has_details != 0 ? offset_of(array)
                                   : offset_of(MeshArray::text) + header.text_size;
  }
};

static_assert(sizeof(SubmeshRecord) == 40 && sizeof(MorphTargetRecord) == 12 &&
              sizeof(MeshHeader) == 48 && sizeof(MeshDetails) == 16 && sizeof(LodRecord) == 12 &&
              sizeof(MeshGrids) == 48);

}  // namespace worldbake::detail
