#include "worldbake/mesh.hpp"

#include <algorithm>

#include "formats/exact_math.hpp"
#include "formats/resources/mesh_records.hpp"
#include "runtime-loader/resources/cooked_header.hpp"

namespace worldbake {
namespace {

using detail::LodRecord;
using detail::MeshArray;
using detail::MeshDetails;
using detail::MeshHeader;
using detail::MeshPlan;
using detail::MorphTargetRecord;
using detail::SubmeshRecord;

std::uint64_t place_of(const MeshPlan& plan, bool has_bulk, MeshArray array) {
  return plan.offset_of(array) - (has_bulk ? 0 : plan.bulk_size());
}

MeshPlan plan_of(const MeshHeader& header, bool has_bulk) {
  MeshPlan plan{header};
  if (header.has_details != 0) {
    const std::uint64_t place = place_of(plan, has_bulk, MeshArray::details);
    plan.details = detail::cooked_array<MeshDetails>(header, place, sizeof(MeshDetails)).front();
  }
  return plan;
}

template <class T>
std::span<const T> array_of(const MeshHeader& header, bool has_bulk, MeshArray array) {
  if (!has_bulk && !is_among_facts(array)) {
    return {};
  }
  const MeshPlan plan = array > MeshArray::details ? plan_of(header, has_bulk) : MeshPlan{header};
  return detail::cooked_array<T>(header, place_of(plan, has_bulk, array), plan.size_of(array));
}

template <class T>
std::span<const T> exact_array_of(const MeshHeader& header, bool has_bulk, MeshArray array) {
  return header.is_quantized == 0 ? array_of<T>(header, has_bulk, array) : std::span<const T>();
}

/// One of the runs in an array that has several items for each vertex, or nothing.
template <class T>
std::span<const T> run_of(const MeshHeader& header, bool has_bulk, MeshArray array,
                          std::size_t number) {
  const std::span<const T> all = array_of<T>(header, has_bulk, array);
  const std::size_t length = header.vertex_count;
  return length != 0 && number < all.size() / length ? all.subspan(number * length, length)
                                                     : std::span<const T>();
}

std::string_view text_in(const MeshHeader& header, bool has_bulk) {
  return detail::text_of(array_of<std::byte>(header, has_bulk, MeshArray::text));
}

template <class Number>
bool are_all_below(std::span<const Number> numbers, std::uint32_t limit) {
  Number largest = 0;
  for (const Number number : numbers) {
    largest = std::max(largest, number);
  }
  return numbers.empty() || largest < limit;
}

bool has_its_size(const MeshHeader& header, const Resource& resource) {
  const bool has_bulk = !detail::has_only_facts(resource);
  const std::size_t present = has_bulk ? resource.bytes.size() : resource.facts.size();
  if (header.has_details != 0 && place_of({header}, has_bulk, MeshArray::materials) > present) {
    return false;
  }
  const MeshPlan plan = plan_of(header, has_bulk);
  return plan.total_size() == detail::cooked_size(resource) &&
         (has_bulk || present == plan.end_of_facts() - plan.bulk_size());
}

/// The records of one of the simpler levels, or none.
std::span<const LodRecord> records_of_lod(const MeshHeader& header, bool has_bulk,
                                          std::size_t level) {
  const std::span<const LodRecord> all = array_of<LodRecord>(header, has_bulk, MeshArray::lods);
  const std::size_t length = header.submesh_count;
  return length != 0 && level - 1 < all.size() / length ? all.subspan((level - 1) * length, length)
                                                        : std::span<const LodRecord>();
}

bool has_consistent_lods(std::span<const LodRecord> records, const MeshDetails& details) {
  std::uint64_t next = 0;
  for (const LodRecord& record : records) {
    if (record.indices.first != next || record.indices.count % 3 != 0) {
      return false;
    }
    next += record.indices.count;
  }
  return next == details.lod_index_count && details.lod_count <= detail::most_lods;
}

bool is_consistent(const MeshHeader& header, bool has_bulk) {
  const auto all = [&](auto item, MeshArray array) {
    return array_of<decltype(item)>(header, has_bulk, array);
  };
  const auto is_consistent_submesh = [&](const SubmeshRecord& submesh) {
    return submesh.indices.fits(header.index_count) && submesh.indices.first % 3 == 0 &&
           submesh.indices.count % 3 == 0 && submesh.material.fits(header.text_size);
  };
  const auto has_its_name = [&](const MorphTargetRecord& target) {
    return target.name.fits(header.text_size);
  };
  const auto name_only_vertices = [&](MeshArray indices) {
    return header.index_format == IndexFormat::u16
               ? are_all_below(all(std::uint16_t(), indices), header.vertex_count)
               : are_all_below(all(std::uint32_t(), indices), header.vertex_count);
  };
  const MeshDetails details = plan_of(header, has_bulk).details;
  return header.has(MeshArray::positions) && header.index_count % 3 == 0 &&
         (header.index_count == 0 || header.vertex_count != 0) &&
         details.joint_sets <= detail::most_joint_sets &&
         std::ranges::all_of(all(SubmeshRecord(), MeshArray::submeshes), is_consistent_submesh) &&
         std::ranges::all_of(all(MorphTargetRecord(), MeshArray::morph_targets), has_its_name) &&
         are_all_below(all(std::uint16_t(), MeshArray::joints), details.joint_count) &&
         has_consistent_lods(all(LodRecord(), MeshArray::lods), details) &&
         name_only_vertices(MeshArray::indices) && name_only_vertices(MeshArray::lod_indices);
}

}  // namespace

Result<Mesh> Mesh::view(const Result<Resource>& resource) {
  const auto header = detail::cooked_header<MeshHeader>(resource, ResourceKind::mesh, "mesh");
  if (!header) {
    return header.status();
  }
  if (header->index_format > IndexFormat::u32 || header->has_details > 1 ||
      header->is_quantized > header->has_details ||
      header->attributes >> detail::mesh_attribute_count != 0) {
    return Status(Code::newer_format, "mesh");
  }
  const bool has_bulk = !detail::has_only_facts(*resource);
  if (!has_its_size(*header, *resource) || !is_consistent(*header, has_bulk)) {
    return Status(Code::damaged, "mesh");
  }
  return Mesh(*header, has_bulk);
}

MeshBounds Mesh::bounds() const {
  return header_->bounds;
}

MeshLayout Mesh::layout() const {
  const MeshPlan plan = plan_of(*header_, has_bulk_);
  const auto range = [&](MeshArray array) {
    return ByteRange{static_cast<std::size_t>(plan.offset_of(array)),
                     static_cast<std::size_t>(plan.size_of(array))};
  };
  return {range(MeshArray::positions),     range(MeshArray::normals),
          range(MeshArray::tangents),      range(MeshArray::uvs),
          range(MeshArray::second_uvs),    range(MeshArray::colors),
          range(MeshArray::indices),       range(MeshArray::joints),
          range(MeshArray::weights),       range(MeshArray::morph_positions),
          range(MeshArray::morph_normals), range(MeshArray::morph_tangents)};
}

std::size_t Mesh::vertex_count() const {
  return header_->vertex_count;
}

bool Mesh::is_quantized() const {
  return header_->is_quantized != 0;
}

QuantizedVertices Mesh::quantized() const {
  if (!is_quantized()) {
    return {};
  }
  const auto weights_of = [&](std::size_t set) {
    return run_of<QuantizedWeights>(*header_, has_bulk_, MeshArray::weights, set);
  };
  return {array_of<QuantizedPosition>(*header_, has_bulk_, MeshArray::positions),
          array_of<QuantizedDirection>(*header_, has_bulk_, MeshArray::normals),
          array_of<QuantizedDirection>(*header_, has_bulk_, MeshArray::tangents),
          array_of<QuantizedUv>(*header_, has_bulk_, MeshArray::uvs),
          array_of<QuantizedUv>(*header_, has_bulk_, MeshArray::second_uvs),
          {weights_of(0), weights_of(1)}};
}

MeshGrids Mesh::grids() const {
  return is_quantized() ? array_of<MeshGrids>(*header_, has_bulk_, MeshArray::grids).front()
                        : MeshGrids();
}

std::span<const Vec3> Mesh::positions() const {
  return exact_array_of<Vec3>(*header_, has_bulk_, MeshArray::positions);
}

std::span<const Vec3> Mesh::normals() const {
  return exact_array_of<Vec3>(*header_, has_bulk_, MeshArray::normals);
}

std::span<const Vec4> Mesh::tangents() const {
  return exact_array_of<Vec4>(*header_, has_bulk_, MeshArray::tangents);
}

std::span<const Vec2> Mesh::uvs() const {
  return exact_array_of<Vec2>(*header_, has_bulk_, MeshArray::uvs);
}

std::span<const Vec2> Mesh::second_uvs() const {
  return exact_array_of<Vec2>(*header_, has_bulk_, MeshArray::second_uvs);
}

std::span<const Color> Mesh::colors() const {
  return array_of<Color>(*header_, has_bulk_, MeshArray::colors);
}

std::size_t Mesh::joint_set_count() const {
  return plan_of(*header_, has_bulk_).details.joint_sets;
}

std::size_t Mesh::joint_count() const {
  return plan_of(*header_, has_bulk_).details.joint_count;
}

std::span<const VertexJoints> Mesh::joints(std::size_t set) const {
  return run_of<VertexJoints>(*header_, has_bulk_, MeshArray::joints, set);
}

std::span<const Vec4> Mesh::weights(std::size_t set) const {
  return is_quantized() ? std::span<const Vec4>()
                        : run_of<Vec4>(*header_, has_bulk_, MeshArray::weights, set);
}

std::size_t Mesh::morph_target_count() const {
  return plan_of(*header_, has_bulk_).details.morph_target_count;
}

MorphTarget Mesh::morph_target(std::size_t place) const {
  if (place >= morph_target_count()) {
    return {};
  }
  const MorphTargetRecord& record =
      array_of<MorphTargetRecord>(*header_, has_bulk_, MeshArray::morph_targets)[place];
  const auto run = [&](MeshArray array) { return run_of<Vec3>(*header_, has_bulk_, array, place); };
  return {record.name.of(text_in(*header_, has_bulk_)), record.weight,
          run(MeshArray::morph_positions), run(MeshArray::morph_normals),
          run(MeshArray::morph_tangents)};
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

Submesh Mesh::submesh(std::size_t place, std::size_t lod) const {
  const std::span<const LodRecord> simpler = records_of_lod(*header_, has_bulk_, lod);
  if (place >= (lod != 0 ? simpler.size() : submesh_count())) {
    return {};
  }
  const SubmeshRecord& record =
      array_of<SubmeshRecord>(*header_, has_bulk_, MeshArray::submeshes)[place];
  const detail::Range indices = lod != 0 ? simpler[place].indices : record.indices;
  const std::span<const Id> materials = array_of<Id>(*header_, has_bulk_, MeshArray::materials);
  return {indices.first - (lod != 0 ? simpler.front().indices.first : 0),
          indices.count,
          record.material.of(text_in(*header_, has_bulk_)),
          record.bounds,
          {materials.empty() ? Id() : materials[place]}};
}

std::size_t Mesh::lod_count() const {
  return plan_of(*header_, has_bulk_).details.lod_count + std::size_t{1};
}

MeshLod Mesh::lod(std::size_t level) const {
  const std::span<const LodRecord> records = records_of_lod(*header_, has_bulk_, level);
  if (records.empty()) {
    return level == 0 ? MeshLod{0, index_count(), layout().indices, index_bytes()} : MeshLod();
  }
  const std::size_t first = records.front().indices.first;
  const std::size_t count = records.back().indices.end() - first;
  const auto size = static_cast<std::size_t>(header_->index_size());
  const auto start =
      static_cast<std::size_t>(plan_of(*header_, has_bulk_).offset_of(MeshArray::lod_indices));
  const ByteRange range{start + first * size, count * size};
  return {records.front().error, count, range,
          has_bulk_ ? detail::cooked_array<std::byte>(*header_, range.offset, range.size)
                    : detail::Bytes()};
}

std::size_t Mesh::lod_for(float error) const {
  const std::span<const LodRecord> all = array_of<LodRecord>(*header_, has_bulk_, MeshArray::lods);
  std::size_t level = 0;
  while (level * submesh_count() < all.size() && all[level * submesh_count()].error <= error) {
    ++level;
  }
  return level;
}

}  // namespace worldbake
