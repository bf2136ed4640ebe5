// A simplified triangle covers many of the original's, and of its UVs and materials. So it takes
// the mean colour of the specks that lie nearest to a few of its points, and face its way.

#include <algorithm>
#include <limits>

#include "baker/cooking/mesh/mesh_steps.hpp"
#include "baker/cooking/mesh/simplifier.hpp"
#include "baker/landscape/common/source_meshes.hpp"

namespace worldbake::baker {
namespace {

/// The weights of a triangle's corners for each point whose colour is looked up.
constexpr Vector probes[] = {
    {1.0 / 3, 1.0 / 3, 1.0 / 3}, {0.7, 0.15, 0.15}, {0.15, 0.7, 0.15}, {0.15, 0.15, 0.7},
    {0.1, 0.45, 0.45},           {0.45, 0.1, 0.45}, {0.45, 0.45, 0.1}};

double gap_squared(Vec3 one, Vec3 other) {
  const Vector gap{double{one.x} - other.x, double{one.y} - other.y, double{one.z} - other.z};
  return dot(gap, gap);
}

/// Specks as a k-d tree: the middle one of any run parts the rest along one axis.
class SpeckTree {
 public:
  /// Facing the other way counts as being twice `error` further off.
  SpeckTree(std::vector<Speck> specks, double error) : specks_(std::move(specks)), error_(error) {
    plant(specks_, 0);
  }

  Vec4 color_near(Vec3 position, Vec3 normal) const {
    Search search{position, normal};
    look(specks_, 0, search);
    return search.color;
  }

 private:
  struct Search {
    Vec3 position;
    Vec3 normal;
    double best = std::numeric_limits<double>::max();
    Vec4 color{1, 1, 1, 1};
  };

  static void plant(std::span<Speck> specks, std::size_t axis) {
    if (specks.size() > 1) {
      std::ranges::stable_sort(specks, {},
                               [&](const Speck& each) { return widened(each.position)[axis]; });
      plant(specks.first(specks.size() / 2), (axis + 1) % 3);
      plant(specks.subspan(specks.size() / 2 + 1), (axis + 1) % 3);
    }
  }

  void look(std::span<const Speck> specks, std::size_t axis, Search& search) const {
    if (specks.empty()) {
      return;
    }
    const Speck& middle = specks[specks.size() / 2];
    const double cost = gap_squared(middle.position, search.position) +
                        gap_squared(middle.normal, search.normal) * error_ * error_;
    if (cost < search.best) {
      search.best = cost;
      search.color = middle.color;
    }
    const double past = widened(search.position)[axis] - widened(middle.position)[axis];
    const std::array halves{specks.first(specks.size() / 2), specks.subspan(specks.size() / 2 + 1)};
    look(halves[past < 0 ? 0 : 1], (axis + 1) % 3, search);
    if (past * past < search.best) {
      look(halves[past < 0 ? 1 : 0], (axis + 1) % 3, search);
    }
  }

  std::vector<Speck> specks_;
  double error_;
};

Color color_of_triangle(const std::array<Vec3, 3>& corners, Vec3 normal, const SpeckTree& specks) {
  Vec4 sum;
  for (const Vector& weights : probes) {
    const auto along = [&](float Vec3::*axis) {
      return dot(weights, {corners[0].*axis, corners[1].*axis, corners[2].*axis});
    };
    const auto [red, green, blue, alpha] =
        specks.color_near(narrowed({along(&Vec3::x), along(&Vec3::y), along(&Vec3::z)}), normal);
    const float weight = std::max(alpha, 0.001F);
    sum = {sum.x + red * weight, sum.y + green * weight, sum.z + blue * weight, sum.w + weight};
  }
  return color_of(sum.x / sum.w, sum.y / sum.w, sum.z / sum.w, 1);
}

}  // namespace

MeshPart make_likeness(const PaintedMesh& mesh, float error) {
  const std::vector<std::uint32_t> indices = simplify_shape(mesh.shape, error).indices;
  const SpeckTree specks(mesh.specks, error);
  MeshPart likeness;
  for (std::size_t first = 0; first < indices.size(); first += 3) {
    const auto at = [&](std::size_t corner) {
      return mesh.shape.vertices[indices[first + corner]].position;
    };
    Vertex vertex;
    vertex.normal = direction_of(area_vector(at(0), at(1), at(2)));
    vertex.color = color_of_triangle({at(0), at(1), at(2)}, vertex.normal, specks);
    for (std::size_t corner = 0; corner < 3 && vertex.normal != Vec3(); ++corner) {
      vertex.position = at(corner);
      likeness.indices.push_back(static_cast<std::uint32_t>(likeness.vertices.size()));
      likeness.vertices.push_back(vertex);
    }
  }
  if (!likeness.indices.empty()) {
    weld(likeness);
  }
  return likeness;
}

}  // namespace worldbake::baker
