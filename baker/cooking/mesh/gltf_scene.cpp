// Makes one mesh of all that a glTF scene shows.

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/mesh/gltf_meshes.hpp"
#include "baker/input/gltf/rig.hpp"

namespace worldbake::baker {
namespace {

/// The copies of a mesh that one node shows.
struct Copies {
  std::size_t mesh = 0;
  std::vector<Matrix> matrices{Matrix()};
  std::vector<double> morph_weights{};
  std::vector<Matrix> joints{};  ///< If there are any, they alone place the mesh.
};

Copies copies_at(const GltfMeshContext& context, const gltf::Hierarchy& hierarchy,
                 std::size_t place) {
  const gltf::File& file = context.file;
  const Record& node = hierarchy.nodes()[place].record;
  Copies copies{file.check_index("meshes", node.required("mesh")),
                {hierarchy.at_rest(place)},
                gltf::rest_weights_of(file, node)};
  if (const std::optional<std::size_t> skin = gltf::skin_of(file, node)) {
    for (const auto& [joint, inverse_bind] : gltf::read_joints(file, hierarchy, *skin)) {
      copies.joints.push_back(hierarchy.at_rest(joint) * inverse_bind);
    }
  } else if (const auto instances = gltf::read_instances(file, node)) {
    copies.matrices.clear();
    for (const Transform& instance : *instances) {
      copies.matrices.push_back(hierarchy.at_rest(place) * Matrix::of(instance));
    }
  }
  context.budget.add_bytes((copies.matrices.size() + copies.joints.size()) * sizeof(Matrix));
  return copies;
}

bool shows_mesh(const gltf::SceneNode& node) {
  return node.is_visible && node.record.has("mesh");
}

std::vector<Copies> list_copies(const GltfMeshContext& context) {
  const gltf::Hierarchy hierarchy(context.file);
  const gltf::Scene& scene = hierarchy.scene();
  std::vector<Copies> all;
  for (std::size_t mesh = 0; !scene.record && mesh < context.file.count("meshes"); ++mesh) {
    all.push_back({mesh});
  }
  for (std::size_t place = 0; place < scene.nodes.size(); ++place) {
    if (shows_mesh(scene.nodes[place])) {
      all.push_back(copies_at(context, hierarchy, place));
    }
  }
  return all;
}

void add_scaled(Vector& sum, const Vector& vector, double weight) {
  sum = {sum[0] + vector[0] * weight, sum[1] + vector[1] * weight, sum[2] + vector[2] * weight};
}

Matrix blend_of(const Deformation& deformation, std::span<const Matrix> joints) {
  Matrix sum{{}, {}};
  for (std::size_t place = 0; place < deformation.joints.size(); ++place) {
    if (deformation.joints[place] >= joints.size()) {
      throw Uncookable(fmt::format("a vertex names joint {} of a skin that has {}",
                                   deformation.joints[place], counted(joints.size(), "joint")));
    }
    const Matrix& joint = joints[deformation.joints[place]];
    for (std::size_t axis = 0; axis < 3; ++axis) {
      add_scaled(sum.axes[axis], joint.axes[axis], deformation.weights[place]);
    }
    add_scaled(sum.origin, joint.origin, deformation.weights[place]);
  }
  return sum;
}

/// Returns whether the vertex has been mirrored.
bool move_vertex(Vertex& vertex, const Deformation& deformation, const Copies& copies,
                 const Matrix& placement) {
  const auto [x, y, z, sign] = vertex.tangent;
  std::array<Vector, 3> vectors{widened(vertex.position), widened(vertex.normal), {x, y, z}};
  for (std::size_t move = 0;
       move < std::min(deformation.moves.size(), 3 * copies.morph_weights.size()); ++move) {
    if (const double weight = copies.morph_weights[move / 3]; weight != 0) {
      add_scaled(vectors[move % 3], widened(deformation.moves[move]), weight);
    }
  }
  const Matrix matrix = copies.joints.empty() ? placement : blend_of(deformation, copies.joints);
  const bool mirrors = matrix.mirrors();
  const Vec3 tangent = direction_of(matrix.move_direction(vectors[2]));
  vertex.position = narrowed(matrix.move_point(vectors[0]));
  vertex.normal = direction_of(matrix.move_normal(vectors[1]));
  vertex.tangent = {tangent.x, tangent.y, tangent.z, mirrors ? -sign : sign};
  vertex.deformation = 0;
  return mirrors;
}

void append_moved(const Geometry& mesh, const MeshPart& source, const Copies& copies,
                  const Matrix& placement, MeshPart& target) {
  const auto first = static_cast<std::uint32_t>(target.vertices.size());
  std::size_t mirrored = 0;
  for (Vertex vertex : source.vertices) {
    mirrored +=
        move_vertex(vertex, mesh.deformations[vertex.deformation], copies, placement) ? 1 : 0;
    target.vertices.push_back(vertex);
  }
  const bool mirrors = 2 * mirrored > source.vertices.size();
  const std::array<std::size_t, 3> order{0, mirrors ? 2U : 1U, mirrors ? 1U : 2U};
  for (std::size_t triangle = 0; triangle < source.indices.size(); triangle += 3) {
    for (const std::size_t corner : order) {
      target.indices.push_back(first + source.indices[triangle + corner]);
    }
  }
}

/// Reads each mesh that is shown. All the copies are counted against the limit before any is made.
std::map<std::size_t, Geometry> read_shown(const GltfMeshContext& context,
                                           std::span<const Copies> all) {
  std::map<std::size_t, std::uint64_t> uses;
  for (const Copies& copies : all) {
    uses[copies.mesh] += copies.matrices.size();
  }
  std::map<std::size_t, Geometry> meshes;
  for (const auto& [number, count] : uses) {
    Geometry& mesh = meshes[number] = read_gltf_mesh(context, number);
    std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
    // Moving a vertex would hide a normal that is not a number.
    mend_vertices(mesh, context.warnings);
    const std::uint64_t more = std::max<std::uint64_t>(count, 1) - 1;
    for (const MeshPart& part : mesh.parts) {
      context.budget.add(more * part.vertices.size(), more * part.indices.size());
    }
  }
  return meshes;
}

}  // namespace

// A file with no scene is a library of meshes, and each of them is taken as it is.
std::vector<std::size_t> list_shown_meshes(const gltf::File& file) {
  const gltf::Scene scene = gltf::read_scene(file);
  std::set<std::size_t> numbers;
  for (std::size_t mesh = 0; !scene.record && mesh < file.count("meshes"); ++mesh) {
    numbers.insert(mesh);
  }
  for (const gltf::SceneNode& node : scene.nodes) {
    if (shows_mesh(node)) {
      numbers.insert(file.check_index("meshes", node.record.required("mesh")));
    }
  }
  return {numbers.begin(), numbers.end()};
}

Geometry read_gltf_scene_as_mesh(const GltfMeshContext& context) {
  const std::vector<Copies> all = list_copies(context);
  const std::map<std::size_t, Geometry> meshes = read_shown(context, all);
  Geometry scene;
  std::map<Id, std::size_t> by_material;
  for (const Copies& copies : all) {
    const Geometry& mesh = meshes.at(copies.mesh);
    scene.attributes |= mesh.attributes;
    for (const MeshPart& part : mesh.parts) {
      const auto [found, is_new] = by_material.emplace(part.material_id, scene.parts.size());
      if (is_new) {
        scene.parts.push_back({part.material, {}, {}, part.material_id});
      }
      for (const Matrix& placement : copies.matrices) {
        append_moved(mesh, part, copies, placement, scene.parts[found->second]);
      }
    }
  }
  return scene;
}

}  // namespace worldbake::baker
