#include "baker/landscape/terrain/patch_meshes.hpp"

#include <algorithm>
#include <cmath>

#include "baker/cooking/mesh/mesh_steps.hpp"
#include "baker/landscape/terrain/patch_maps.hpp"
#include "baker/landscape/terrain/patch_triangles.hpp"

namespace worldbake::baker {
namespace {

using detail::MeshArray;

/// Flat land needs vertices too, for its colours. They are at most this many tolerances apart.
constexpr double widest_block = 16;

/// The normal comes from the samples on both sides, so neighbours agree on that too.
Vertex vertex_at(const Patch& patch, GridPoint point, const Vector& origin) {
  const HeightField& field = *patch.terrain->field;
  const GridPoint at{patch.along[0].first + point[0], patch.along[1].first + point[1]};
  GroundPoint fall{};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    GridPoint before = at;
    GridPoint after = at;
    before[axis] -= at[axis] > 0 ? 1U : 0U;
    after[axis] += at[axis] + 1 < field.counts[axis] ? 1U : 0U;
    const double drop = field.grid().at(before[0], before[1]) - field.grid().at(after[0], after[1]);
    fall[axis] = drop * field.height_step / (field.step[axis] * (after[axis] - before[axis]));
  }
  const auto [x, y, z] = position_of_sample(patch, point[0], point[1]);
  Vertex vertex;
  vertex.position = narrowed({x - origin[0], y - origin[1], z - origin[2]});
  vertex.normal = direction_of(raised(fall, 1, patch.terrain->level->up));
  vertex.uv = {static_cast<float>(point[0]) / static_cast<float>(patch.along[0].count - 1),
               static_cast<float>(point[1]) / static_cast<float>(patch.along[1].count - 1)};
  return vertex;
}

/// Lists `index_of(point)` for each corner, counter-clockwise from above.
template <class IndexOf>
void add_triangles(const Patch& patch, const std::vector<GridTriangle>& triangles,
                   std::vector<std::uint32_t>& indices, IndexOf index_of) {
  const bool is_mirrored = patch.terrain->level->up == Up::y;
  for (const GridTriangle& triangle : triangles) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      indices.push_back(index_of(triangle[is_mirrored ? 2 - corner : corner]));
    }
  }
}

std::uint32_t stride_within(const Patch& patch, double tolerance) {
  const auto [across, down] = patch.terrain->field->step;
  std::uint32_t stride = 1;
  while (has_stride(patch, 2 * stride) &&
         2 * stride * std::max(across, down) <= widest_block * tolerance) {
    stride *= 2;
  }
  while (stride > 1 && error_of(patch, triangles_of(patch, stride)) > tolerance) {
    stride /= 2;
  }
  return stride;
}

}  // namespace

// Every coordinate is a multiple of a power of two that an f32 can count across the whole terrain.
Vector position_of_sample(const Patch& patch, std::uint32_t column, std::uint32_t row) {
  const HeightField& field = *patch.terrain->field;
  const double extent = std::max({field.step[0] * field.counts[0], field.step[1] * field.counts[1],
                                  std::abs(field.height_step) * 65'536, 2.0});
  const double unit = std::ldexp(1.0, std::ilogb(extent) - 22);
  const auto snapped = [&](double each) { return std::floor(each / unit + 0.5) * unit; };
  return raised({snapped(field.corner[0] + field.step[0] * (patch.along[0].first + column)),
                 snapped(field.corner[1] + field.step[1] * (patch.along[1].first + row))},
                snapped(field.height_of(patch.sample_at(column, row))), patch.terrain->level->up);
}

std::string cook_patch_mesh(const Patch& patch, const Vector& origin, Id material,
                            GeometryBudget& budget) {
  const std::uint32_t columns = patch.along[0].count;
  const std::uint64_t samples = std::uint64_t{columns} * patch.along[1].count;
  budget.add(samples, 9 * samples);
  Geometry geometry;
  geometry.add_attribute(MeshArray::normals);
  geometry.add_attribute(MeshArray::uvs);
  MeshPart& part = geometry.parts.emplace_back();
  part.material_id = material;
  for (std::uint32_t index = 0; index < samples; ++index) {
    part.vertices.push_back(vertex_at(patch, {index % columns, index / columns}, origin));
  }
  const auto index_of = [&](GridPoint point) { return point[1] * columns + point[0]; };
  add_triangles(patch, triangles_of(patch, 1), part.indices, index_of);

  std::size_t last_count = part.indices.size() / 3;
  float error = 0;
  for (std::uint32_t stride = 2; has_stride(patch, stride) && part.lods.size() < detail::most_lods;
       stride *= 2) {
    const std::vector<GridTriangle> triangles = triangles_of(patch, stride);
    // The edge does not get simpler, so at last a level would save too little to be worth having.
    if (4 * triangles.size() > 3 * std::exchange(last_count, triangles.size())) {
      break;
    }
    add_triangles(patch, triangles, part.lods.emplace_back(), index_of);
    error = std::max(error, static_cast<float>(error_of(patch, triangles)));
    geometry.lod_errors.push_back(error);
  }
  return write_mesh(geometry);
}

void add_patch_likeness(const Patch& patch, double tolerance, const Vector& origin, MeshPart& part,
                        GeometryBudget& budget) {
  const std::uint32_t stride = stride_within(patch, tolerance);
  const std::vector<GridTriangle> triangles = triangles_of(patch, stride);
  budget.add(triangles.size(), 3 * triangles.size());
  std::map<GridPoint, std::uint32_t> known;
  add_triangles(patch, triangles, part.indices, [&](GridPoint point) {
    const auto [entry, is_new] = known.emplace(point, part.vertices.size());
    if (is_new) {
      Vertex& vertex = part.vertices.emplace_back(vertex_at(patch, point, origin));
      const bool is_on_edge =
          point[0] % (patch.along[0].count - 1) == 0 || point[1] % (patch.along[1].count - 1) == 0;
      vertex.color = mean_color(patch, point, is_on_edge ? 0 : stride);
      vertex.uv = {};  // Neighbours then have equal vertices at their edge.
    }
    return entry->second;
  });
}

}  // namespace worldbake::baker
