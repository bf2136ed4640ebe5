#include "worldbake/mesh.hpp"

#include <algorithm>

#include "formats/resources/mesh_records.hpp"
#include "runtime-loader/resources/cooked_header.hpp"

namespace worldbake {
namespace {

using detail::MeshArray;
using detail::MeshHeader;
using detail::SubmeshRecord;

template <class T>
std::span<const T> array_of(const MeshHeader& header, bool has_bulk, MeshArray array) {
  if (!has_bulk && array < MeshArray::submeshes) {
    return {};
  }
  const std::uint64_t offset = header.offset_of(array) - (has_bulk ? 0 : header.bulk_size());
  return detail::cooked_array<T>(header, offset, header.size_of(array));
}

template <class Index>
bool has_valid_indices(const MeshHeader& header, bool has_bulk) {
  Index largest = 0;
  for (const Index index : array_of<Index>(header, has_bulk, MeshArray::indices)) {
    largest = std::max(largest, index);
  }
  return header.index_count == 0 || largest < header.vertex_count;
}

bool is_consistent(const MeshHeader& header, const Resource& resource) {
  const bool has_bulk = !detail::has_only_facts(resource);
  const std::size_t size = detail::cooked_size(resource);
  const auto is_consistent_submesh = [&](const SubmeshRecord& submesh) {
    return submesh.indices.fits(header.index_count) && submesh.indices.first % 3 == 0 &&
           submesh.indices.count % 3 == 0 && submesh.material.fits(header.text_size);
  };
  return header.total_size() == size &&
         (has_bulk || resource.facts.size() == size - header.bulk_size()) &&
         header.has(MeshArray::positions) && header.index_count % 3 == 0 &&
         std::ranges::all_of(array_of<SubmeshRecord>(header, has_bulk, MeshArray::submeshes),
                             is_consistent_submesh) &&
         (header.index_format == IndexFormat::u16
              ? has_valid_indices<std::uint16_t>(header, has_bulk)
              : has_valid_indices<std::uint32_t>(header, has_bulk));
}

}  // namespace

Result<Mesh> Mesh::view(const Result<Resource>& resource) {
  const auto header = detail::cooked_header<MeshHeader>(resource, ResourceKind::mesh, "mesh");
  if (!header) {
    return header.status();
  }
  if (header->index_format > IndexFormat::u32 ||
      header->attributes >> detail::mesh_attribute_count != 0) {
    return Status(Code::newer_format, "mesh");
  }
  if (!is_consistent(*header, *resource)) {
    return Status(Code::damaged, "mesh");
  }
  return Mesh(*header, !detail::has_only_facts(*resource));
}

MeshBounds Mesh::bounds() const {
  return header_->bounds;
}

MeshLayout Mesh::layout() const {
  const auto range = [&](MeshArray array) {
    return ByteRange{static_cast<std::size_t>(header_->offset_of(array)),
                     static_cast<std::size_t>(header_->size_of(array))};
  };
  return {range(MeshArray::positions), range(MeshArray::normals),    range(MeshArray::tangents),
          range(MeshArray::uvs),       range(MeshArray::second_uvs), range(MeshArray::colors),
          range(MeshArray::indices)};
}

std::size_t Mesh::vertex_count() const {
  return header_->vertex_count;
}

std::span<const Vec3> Mesh::positions() const {
  return array_of<Vec3>(*header_, has_bulk_, MeshArray::positions);
}

std::span<const Vec3> Mesh::normals() const {
  return array_of<Vec3>(*header_, has_bulk_, MeshArray::normals);
}

std::span<const Vec4> Mesh::tangents() const {
  return array_of<Vec4>(*header_, has_bulk_, MeshArray::tangents);
}

std::span<const Vec2> Mesh::uvs() const {
  return array_of<Vec2>(*header_, has_bulk_, MeshArray::uvs);
}

std::span<const Vec2> Mesh::second_uvs() const {
  return array_of<Vec2>(*header_, has_bulk_, MeshArray::second_uvs);
}

std::span<const Color> Mesh::colors() const {
  return array_of<Color>(*header_, has_bulk_, MeshArray::colors);
}

std::size_t Mesh::index_count() const {
  return header_->index_count;
}

IndexFormat Mesh::index_format() const {
  return header_->index_format;
}

std::span<const std::byte> Mesh::index_bytes() const {
  return array_of<std::byte>(*header_, has_bulk_, MeshArray::indices);
}

std::uint32_t Mesh::index(std::size_t place) const {
  assert(has_bulk_ && place < index_count());
  return index_format() == IndexFormat::u16
             ? array_of<std::uint16_t>(*header_, has_bulk_, MeshArray::indices)[place]
             : array_of<std::uint32_t>(*header_, has_bulk_, MeshArray::indices)[place];
}

std::size_t Mesh::submesh_count() const {
  return header_->submesh_count;
}

Submesh Mesh::submesh(std::size_t place) const {
  if (place >= submesh_count()) {
    return {};
  }
  const SubmeshRecord& record =
      array_of<SubmeshRecord>(*header_, has_bulk_, MeshArray::submeshes)[place];
  const std::string_view text =
      detail::text_of(array_of<std::byte>(*header_, has_bulk_, MeshArray::text));
  return {record.indices.first, record.indices.count, record.material.of(text), record.bounds};
}

}  // namespace worldbake
