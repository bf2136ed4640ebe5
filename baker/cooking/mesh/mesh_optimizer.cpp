#include <algorithm>

#include <meshoptimizer.h>

#include "baker/cooking/mesh/mesh_steps.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

static_assert(sizeof(Vertex) == 64, "vertices are compared as bytes, so they may have no padding");

/// Where only some of a mesh has normals, the rest is shaded flat.
void add_missing_normals(MeshPart& part, GeometryBudget& budget) {
  const auto lacks_normal = [&](std::uint32_t index) {
    return part.vertices[index].normal == Vec3();
  };
  budget.add(static_cast<std::uint64_t>(std::ranges::count_if(part.indices, lacks_normal)), 0);
  for (std::size_t first = 0; first < part.indices.size(); first += 3) {
    const std::span triangle(&part.indices[first], 3);
    for (std::uint32_t& index : triangle) {
      if (!lacks_normal(index)) {
        continue;
      }
      Vertex vertex = part.vertices[index];
      vertex.normal = direction_of(area_vector(part.vertices[triangle[0]].position,
                                               part.vertices[triangle[1]].position,
                                               part.vertices[triangle[2]].position));
      index = static_cast<std::uint32_t>(part.vertices.size());
      part.vertices.push_back(vertex);
    }
  }
}

/// Drops the vertices that no triangle uses, and keeps the order of the rest.
void drop_unused(MeshPart& part) {
  std::vector<std::uint32_t> places(part.vertices.size(), detail::no_index);
  for (const std::uint32_t index : part.indices) {
    places[index] = 0;
  }
  std::uint32_t count = 0;
  for (std::size_t index = 0; index < places.size(); ++index) {
    if (places[index] == 0) {
      part.vertices[count] = part.vertices[index];
      places[index] = count++;
    }
  }
  part.vertices.resize(count);
  std::ranges::transform(part.indices, part.indices.begin(), [&](auto old) { return places[old]; });
}

/// Whether very many triangles meet at one vertex, as in a great fan.
bool has_hub(const std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
  constexpr std::uint32_t most_corners = 256;
  std::vector<std::uint32_t> corners(vertex_count);
  return std::ranges::any_of(indices,
                             [&](std::uint32_t index) { return ++corners[index] > most_corners; });
}

/// Ordering for overdraw scatters the triangles, which then compress far worse. So a large mesh
/// keeps that order only if it gains by it. A patch of ground, for one, hardly hides any of itself.
void order_for_overdraw(MeshPart& part) {
  constexpr float tolerated_cache_misses = 1.05F;
  constexpr std::size_t fewest_indices_to_measure = 1536;
  const float* positions = &part.vertices.front().position.x;
  std::vector<std::uint32_t> ordered(part.indices.size());
  meshopt_optimizeOverdraw(ordered.data(), part.indices.data(), ordered.size(), positions,
                           part.vertices.size(), sizeof(Vertex), tolerated_cache_misses);
  // This gives how often a covered pixel is shaded, in views from six sides.
  const auto waste = [&](const std::vector<std::uint32_t>& indices) {
    return meshopt_analyzeOverdraw(indices.data(), indices.size(), positions, part.vertices.size(),
                                   sizeof(Vertex))
        .overdraw;
  };
  if (ordered.size() < fewest_indices_to_measure || waste(ordered) * 1.03F < waste(part.indices)) {
    part.indices = std::move(ordered);
  }
}

void optimize(MeshPart& part) {
  order_for_vertex_cache(part.indices, part.vertices.size());
  order_for_overdraw(part);
  std::uint32_t* indices = part.indices.data();
  Vertex* vertices = part.vertices.data();
  const std::size_t index_count = part.indices.size();
  const std::size_t vertex_count = part.vertices.size();
  meshopt_optimizeVertexFetch(vertices, indices, index_count, vertices, vertex_count,
                              sizeof(Vertex));
}

}  // namespace

void weld(MeshPart& part) {
  std::vector<std::uint32_t>& indices = part.indices;
  std::vector<std::uint32_t> remap(part.vertices.size());
  std::vector<Vertex> welded(meshopt_generateVertexRemap(remap.data(), indices.data(),
                                                         indices.size(), part.vertices.data(),
                                                         part.vertices.size(), sizeof(Vertex)));
  meshopt_remapVertexBuffer(welded.data(), part.vertices.data(), part.vertices.size(),
                            sizeof(Vertex), remap.data());
  meshopt_remapIndexBuffer(indices.data(), indices.data(), indices.size(), remap.data());
  part.vertices = std::move(welded);
}

void share_vertices(Geometry& geometry) {
  MeshPart all;
  for (MeshPart& part : geometry.parts) {
    for (const std::uint32_t index : part.indices) {
      all.indices.push_back(static_cast<std::uint32_t>(all.vertices.size()) + index);
    }
    std::ranges::copy(std::exchange(part.vertices, {}), std::back_inserter(all.vertices));
  }
  if (all.indices.empty()) {
    return;
  }
  weld(all);
  auto next = all.indices.begin();
  for (MeshPart& part : geometry.parts) {
    std::ranges::generate(part.indices, [&] { return *next++; });
  }
  geometry.parts.front().vertices = std::move(all.vertices);
  geometry.shares_vertices = true;
}

// The better optimiser takes time in the square of the number of triangles that meet at a vertex.
void order_for_vertex_cache(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
  constexpr unsigned cached_vertices = 16;
  std::uint32_t* all = indices.data();
  if (has_hub(indices, vertex_count)) {
    meshopt_optimizeVertexCacheFifo(all, all, indices.size(), vertex_count, cached_vertices);
  } else {
    meshopt_optimizeVertexCache(all, all, indices.size(), vertex_count);
  }
}

Geometry optimize_mesh(Geometry geometry, const MeshOptions& options, GeometryBudget& budget,
                       CookWarnings& warnings) {
  mend_vertices(geometry, warnings);
  for (MeshPart& part : geometry.parts) {
    if (part.indices.empty()) {
      part.vertices.clear();
      continue;
    }
    if (geometry.has_attribute(detail::MeshArray::normals)) {
      add_missing_normals(part, budget);
      drop_unused(part);
    }
    if (options.optimizes) {
      weld(part);
      optimize(part);
    }
  }
  return geometry;
}

}  // namespace worldbake::baker
