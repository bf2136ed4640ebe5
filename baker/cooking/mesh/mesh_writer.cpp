#include <algorithm>
#include <functional>
#include <optional>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/text_section.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"
#include "baker/cooking/mesh/quantizer.hpp"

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
  MeshWriter(const Geometry& geometry, const std::optional<MeshGrids>& grids)
      : geometry_(geometry), parts_(geometry.parts), grids_(grids) {
    header_.attributes = geometry.attributes;
    header_.is_quantized = grids ? 1 : 0;
  }

  std::string write() {
    describe_lods();
    describe_deformations();
    describe_parts();
    check_resource_size(plan_.total_size(),
                        "cooked, it takes " + readable_size(plan_.total_size()));
    bytes_.resize(plan_.total_size());
    detail::store(reinterpret_cast<std::byte*>(bytes_.data()), header_);
    grids_ ? write_quantized_attributes(*grids_) : write_exact_attributes();
    write_attribute(MeshArray::colors, &Vertex::color);
    header_.index_format == IndexFormat::u16 ? write_indices<std::uint16_t>()
                                             : write_indices<std::uint32_t>();
    std::ranges::copy(std::as_bytes(std::span(submeshes_)), start_of(MeshArray::submeshes));
    std::ranges::copy(detail::bytes_of(text_.text()), start_of(MeshArray::text));
    if (header_.has_details != 0) {
      write_details();
    }
    return std::move(bytes_);
  }

 private:
  void describe_lods() {
    detail::MeshDetails& details = plan_.details;
    for (const float error : parts_.empty() ? std::vector<float>() : geometry_.lod_errors) {
      for (const MeshPart& part : parts_) {
        const auto count = static_cast<std::uint32_t>(part.lods[details.lod_count].size());
        lods_.push_back({{details.lod_index_count, count}, error});
        details.lod_index_count += count;
      }
      ++details.lod_count;
    }
  }

  void describe_deformations() {
    detail::MeshDetails& details = plan_.details;
    for (const MorphTargetSource& target : geometry_.morph_targets) {
      morph_targets_.push_back({text_.add(target.name), target.weight});
    }
    details.morph_target_count = static_cast<std::uint16_t>(morph_targets_.size());
    details.morph_attributes = geometry_.morph_attributes;
    for (std::size_t place = 0; geometry_.is_skinned && place < geometry_.deformations.size();
         ++place) {
      const Deformation& each = geometry_.deformations[place];
      details.joint_count = std::max(details.joint_count, std::ranges::max(each.joints) + 1U);
      details.joint_sets = std::max<std::uint8_t>(details.joint_sets, each.weights[4] > 0 ? 2 : 1);
    }
    const bool has_materials =
        std::ranges::any_of(parts_, [](const MeshPart& part) { return part.material_id != Id(); });
    const bool moves = geometry_.is_skinned || !morph_targets_.empty();
    header_.has_details = has_materials || moves || !lods_.empty() || grids_ ? 1 : 0;
  }

  void describe_parts() {
    std::optional<MeshBounds> of_all;
    for (const MeshPart& part : parts_) {
      std::optional<MeshBounds> bounds;
      for (const std::uint32_t index : part.indices) {
        include(bounds,
                (geometry_.shares_vertices ? parts_.front() : part).vertices[index].position);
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
    return reinterpret_cast<std::byte*>(bytes_.data()) + plan_.offset_of(array);
  }

  /// Fills an array with `value_of(vertex, run)`, for as many runs of all the vertices as it has.
  template <class ValueOf>
  void write_runs(MeshArray array, const ValueOf& value_of) {
    std::byte* target = start_of(array);
    const std::byte* end = target + plan_.size_of(array);
    for (std::size_t run = 0; target != end; ++run) {
      for (const MeshPart& part : parts_) {
        for (const Vertex& vertex : part.vertices) {
          const auto value = value_of(vertex, run);
          detail::store(target, value);
          target += sizeof(value);
        }
      }
    }
  }

  /// `of` is a member of a vertex, or a function of one.
  template <class Of>
  void write_attribute(MeshArray attribute, const Of& of) {
    write_runs(attribute,
               [&](const Vertex& vertex, std::size_t /*run*/) { return std::invoke(of, vertex); });
  }

  void write_exact_attributes() {
    write_attribute(MeshArray::positions, &Vertex::position);
    write_attribute(MeshArray::normals, &Vertex::normal);
    write_attribute(MeshArray::tangents, &Vertex::tangent);
    write_attribute(MeshArray::uvs, &Vertex::uv);
    write_attribute(MeshArray::second_uvs, &Vertex::second_uv);
  }

  void write_quantized_attributes(const MeshGrids& grids) {
    detail::store(start_of(MeshArray::grids), grids);
    write_attribute(MeshArray::positions, [&](const Vertex& vertex) {
      return quantized(vertex.position, grids.positions);
    });
    write_attribute(MeshArray::normals, [](const Vertex& vertex) {
      return quantized(Vec4{vertex.normal.x, vertex.normal.y, vertex.normal.z, 0});
    });
    write_attribute(MeshArray::tangents,
                    [](const Vertex& vertex) { return quantized(vertex.tangent); });
    write_attribute(MeshArray::uvs,
                    [&](const Vertex& vertex) { return quantized(vertex.uv, grids.uvs); });
    write_attribute(MeshArray::second_uvs, [&](const Vertex& vertex) {
      return quantized(vertex.second_uv, grids.second_uvs);
    });
  }

  void write_details() {
    detail::store(start_of(MeshArray::details), plan_.details);
    for (std::size_t place = 0; place < parts_.size(); ++place) {
      detail::store(start_of(MeshArray::materials) + place * sizeof(Id), parts_[place].material_id);
    }
    std::ranges::copy(std::as_bytes(std::span(morph_targets_)), start_of(MeshArray::morph_targets));
    std::ranges::copy(std::as_bytes(std::span(lods_)), start_of(MeshArray::lods));
    const auto write_sets = [&](MeshArray array, auto of) {
      write_runs(array, [&](const Vertex& vertex, std::size_t set) {
        const auto& all = std::invoke(of, geometry_.deformations[vertex.deformation]);
        return std::array{all[4 * set], all[4 * set + 1], all[4 * set + 2], all[4 * set + 3]};
      });
    };
    write_sets(MeshArray::joints, &Deformation::joints);
    grids_ ? write_sets(MeshArray::weights, quantized_weights)
           : write_sets(MeshArray::weights, &Deformation::weights);
    constexpr std::array moved{MeshArray::morph_positions, MeshArray::morph_normals,
                               MeshArray::morph_tangents};
    for (std::size_t attribute = 0; attribute < moved.size(); ++attribute) {
      write_runs(moved[attribute], [&](const Vertex& vertex, std::size_t target) {
        const std::vector<Vec3>& moves = geometry_.deformations[vertex.deformation].moves;
        return moves.empty() ? Vec3() : moves[3 * target + attribute];
      });
    }
  }

  template <class Index>
  void write_indices() {
    std::byte* target = start_of(MeshArray::indices);
    for (std::size_t level = 0; level <= plan_.details.lod_count; ++level) {
      target = level == 1 ? start_of(MeshArray::lod_indices) : target;
      std::size_t first_vertex = 0;
      for (const MeshPart& part : parts_) {
        for (const std::uint32_t index : level == 0 ? part.indices : part.lods[level - 1]) {
          detail::store(target, static_cast<Index>(first_vertex + index));
          target += sizeof(Index);
        }
        first_vertex += geometry_.shares_vertices ? 0 : part.vertices.size();
      }
    }
  }

  const Geometry& geometry_;
  const std::vector<MeshPart>& parts_;
  std::optional<MeshGrids> grids_;
  detail::MeshPlan plan_;
  detail::MeshHeader& header_ = plan_.header;
  std::vector<detail::MorphTargetRecord> morph_targets_;
  std::vector<detail::SubmeshRecord> submeshes_;
  std::vector<detail::LodRecord> lods_;
  TextSection text_;
  std::string bytes_;
};

}  // namespace

std::string write_mesh(const Geometry& geometry, const std::optional<MeshGrids>& grids) {
  return MeshWriter(geometry, grids).write();
}

}  // namespace worldbake::baker
