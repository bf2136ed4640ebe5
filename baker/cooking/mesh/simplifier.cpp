// meshoptimizer keeps the seams where normals or UVs part, and keeps separate pieces whole. A mesh
// that is shaded flat, or made of loose leaves, then hardly gets simpler. So there are three ways,
// from the most careful on, and a later one is taken only if the earlier ones fall well short.

#include "baker/cooking/mesh/simplifier.hpp"

#include <algorithm>

#include <meshoptimizer.h>

#include "baker/cooking/mesh/mesh_steps.hpp"

namespace worldbake::baker {
namespace {

using Indices = std::vector<std::uint32_t>;

/// What to aim for. Simplifying stops at whichever is reached first.
struct Aim {
  std::size_t index_count = 3;
  float error = 1;  ///< As a share of the mesh's size.
};

const float* positions_of(const MeshPart& part) {
  return &part.vertices.front().position.x;
}

float extent_of(const MeshPart& part) {
  return meshopt_simplifyScale(positions_of(part), part.vertices.size(), sizeof(Vertex));
}

Simplified collapse_edges(const MeshPart& part, const Indices& indices, Aim aim) {
  Simplified result{Indices(indices.size())};
  result.indices.resize(meshopt_simplify(result.indices.data(), indices.data(), indices.size(),
                                         positions_of(part), part.vertices.size(), sizeof(Vertex),
                                         aim.index_count, aim.error, 0, &result.error));
  result.error *= extent_of(part);
  return result;
}

Simplified cluster_vertices(const MeshPart& part, Aim aim) {
  Simplified result{Indices(part.indices.size())};
  result.indices.resize(meshopt_simplifySloppy(
      result.indices.data(), part.indices.data(), part.indices.size(), positions_of(part),
      part.vertices.size(), sizeof(Vertex), aim.index_count, aim.error, &result.error));
  result.error *= extent_of(part);
  return result;
}

/// A part's vertices, grouped by position.
class Corners {
 public:
  explicit Corners(const MeshPart& part) : part_(part), place_of_(part.vertices.size()) {
    std::vector<Vec3> positions(part.vertices.size());
    std::ranges::transform(part.vertices, positions.begin(), &Vertex::position);
    members_.resize(meshopt_generateVertexRemap(place_of_.data(), nullptr, positions.size(),
                                                positions.data(), positions.size(), sizeof(Vec3)));
    for (std::uint32_t vertex = 0; vertex < place_of_.size(); ++vertex) {
      members_[place_of_[vertex]].push_back(vertex);
    }
  }

  /// Collapses edges as if there were no seams.
  Simplified collapse(Aim aim) const {
    MeshPart shape;
    for (const Indices& members : members_) {
      shape.vertices.push_back(part_.vertices[members.front()]);
    }
    for (const std::uint32_t vertex : part_.indices) {
      shape.indices.push_back(place_of_[vertex]);
    }
    Simplified result = collapse_edges(shape, shape.indices, aim);
    for (std::uint32_t& index : result.indices) {
      index = members_[index].front();
    }
    return result;
  }

  /// Gives each corner of a triangle the vertex there whose normal suits that triangle best.
  void match_normals(Indices& indices) const {
    constexpr std::size_t most_tried = 32;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      const auto at = [&](std::size_t corner) { return part_.vertices[indices[first + corner]]; };
      const Vector facing = area_vector(at(0).position, at(1).position, at(2).position);
      for (std::uint32_t& index : std::span(indices).subspan(first, 3)) {
        const std::span<const std::uint32_t> members = members_[place_of_[index]];
        index = std::ranges::max(members.first(std::min(members.size(), most_tried)), {},
                                 [&](std::uint32_t vertex) {
                                   return dot(facing, widened(part_.vertices[vertex].normal));
                                 });
      }
    }
  }

 private:
  const MeshPart& part_;
  Indices place_of_;
  std::vector<Indices> members_;
};

Simplified simplify_to(const MeshPart& part, const Corners& corners, std::size_t index_count) {
  Simplified best = collapse_edges(part, part.indices, {index_count});
  const auto falls_short = [&] {
    return best.indices.empty() || best.indices.size() > index_count + index_count / 4;
  };
  const auto consider = [&](Simplified other) {
    if (!other.indices.empty() &&
        (best.indices.empty() || other.indices.size() < best.indices.size())) {
      corners.match_normals(other.indices);
      best = std::move(other);
    }
  };
  if (falls_short()) {
    consider(corners.collapse({index_count}));
  }
  if (falls_short()) {
    consider(cluster_vertices(part, {index_count}));
  }
  return best;
}

}  // namespace

Simplified simplify_shape(const MeshPart& part, float error) {
  const float extent = part.indices.empty() ? 0 : extent_of(part);
  if (extent == 0) {
    return {};
  }
  const Aim aim{std::min<std::size_t>(12, part.indices.size()), std::min(error / extent, 1.0F)};
  const Simplified careful = Corners(part).collapse(aim);
  const Simplified rough = cluster_vertices(part, aim);
  const bool is_rough_better = !rough.indices.empty() && rough.error <= error &&
                               2 * rough.indices.size() < careful.indices.size();
  return is_rough_better ? rough : careful.indices.empty() ? Simplified{part.indices} : careful;
}

void add_lods(Geometry& geometry, std::span<const float> shares, GeometryBudget& budget) {
  geometry.lod_errors.assign(shares.size(), 0);
  for (MeshPart& part : geometry.parts) {
    part.lods.resize(shares.size());
    if (part.indices.empty() || shares.empty()) {
      continue;
    }
    const Corners corners(part);
    const std::size_t triangles = part.indices.size() / 3;
    Simplified last{part.indices};
    for (std::size_t level = 0; level < shares.size(); ++level) {
      const auto wanted = static_cast<std::size_t>(static_cast<double>(triangles) * shares[level]);
      Simplified next = simplify_to(part, corners, 3 * std::max<std::size_t>(wanted, 1));
      if (!next.indices.empty() && next.indices.size() < last.indices.size()) {
        last = {std::move(next.indices), std::max(next.error, last.error)};
        order_for_vertex_cache(last.indices, part.vertices.size());
      }
      budget.add(0, last.indices.size());
      part.lods[level] = last.indices;
      geometry.lod_errors[level] = std::max(geometry.lod_errors[level], last.error);
    }
  }
}

}  // namespace worldbake::baker
