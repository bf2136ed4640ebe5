#include <algorithm>
#include <optional>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/text_section.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"

namespace worldbake::baker {
namespace {

using detail::MeshArray;

/// The index 65,535 restarts a strip in some graphics interfaces, so it is never used.
constexpr std::uint32_t most_vertices_for_u16 = 65'535;

void include(std::optional<MeshBounds>& bounds, Vec3 point) {
  const auto [min, max] = bounds.value_or(MeshBounds{point, point});
  bounds = {{std::min(min.x, point.x), std::min(min.y, point.y), std::min(min.z, point.z)},
            {std::max(max.x, point.x), std::max(max.y, point.y), std::max(max.z, point.z)}};
}

class MeshWriter {
 public:
  explicit MeshWriter(const Geometry& geometry) : parts_(geometry.parts) {
    header_.attributes = geometry.attributes;
  }

  std::string write() {
    describe_parts();
    check_resource_size(header_.total_size(),
                        "cooked, it takes " + readable_size(header_.total_size()));
    bytes_.resize(header_.total_size());
    detail::store(reinterpret_cast<std::byte*>(bytes_.data()), header_);
    write_attribute(MeshArray::positions, &Vertex::position);
    write_attribute(MeshArray::normals, &Vertex::normal);
    write_attribute(MeshArray::tangents, &Vertex::tangent);
    write_attribute(MeshArray::uvs, &Vertex::uv);
    write_attribute(MeshArray::second_uvs, &Vertex::second_uv);
    write_attribute(MeshArray::colors, &Vertex::color);
    header_.index_format == IndexFormat::u16 ? write_indices<std::uint16_t>()
                                             : write_indices<std::uint32_t>();
    std::ranges::copy(std::as_bytes(std::span(submeshes_)), start_of(MeshArray::submeshes));
    std::ranges::copy(detail::bytes_of(text_.text()), start_of(MeshArray::text));
    return std::move(bytes_);
  }

 private:
  void describe_parts() {
    std::optional<MeshBounds> of_all;
    for (const MeshPart& part : parts_) {
      std::optional<MeshBounds> bounds;
      for (const std::uint32_t index : part.indices) {
        include(bounds, part.vertices[index].position);
      }
      if (bounds) {
        include(of_all, bounds->min);
        include(of_all, bounds->max);
      }
      const detail::Range indices{header_.index_count,
                                  static_cast<std::uint32_t>(part.indices.size())};
      submeshes_.push_back({indices, text_.add(part.material), bounds.value_or(MeshBounds())});
      header_.index_count = indices.end();
      header_.vertex_count += static_cast<std::uint32_t>(part.vertices.size());
    }
    header_.index_format =
        header_.vertex_count <= most_vertices_for_u16 ? IndexFormat::u16 : IndexFormat::u32;
    header_.submesh_count = static_cast<std::uint32_t>(submeshes_.size());
    header_.text_size = static_cast<std::uint32_t>(text_.text().size());
    header_.bounds = of_all.value_or(MeshBounds());
  }

  std::byte* start_of(MeshArray array) {
    return reinterpret_cast<std::byte*>(bytes_.data()) + header_.offset_of(array);
  }

  template <class T>
  void write_attribute(MeshArray attribute, T Vertex::*member) {
    if (!header_.has(attribute)) {
      return;
    }
    std::byte* target = start_of(attribute);
    for (const MeshPart& part : parts_) {
      for (const Vertex& vertex : part.vertices) {
        detail::store(target, vertex.*member);
        target += sizeof(T);
      }
    }
  }

  template <class Index>
  void write_indices() {
    std::byte* target = start_of(MeshArray::indices);
    std::size_t first_vertex = 0;
    for (const MeshPart& part : parts_) {
      for (const std::uint32_t index : part.indices) {
        detail::store(target, static_cast<Index>(first_vertex + index));
        target += sizeof(Index);
      }
      first_vertex += part.vertices.size();
    }
  }

  const std::vector<MeshPart>& parts_;
  detail::MeshHeader header_;
  std::vector<detail::SubmeshRecord> submeshes_;
  TextSection text_;
  std::string bytes_;
};

}  // namespace

std::string write_mesh(const Geometry& geometry) {
  return MeshWriter(geometry).write();
}

}  // namespace worldbake::baker
