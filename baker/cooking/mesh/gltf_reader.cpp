#include <map>

#include <fmt/core.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/mesh/mesh_steps.hpp"
#include "baker/input/gltf/scene.hpp"

namespace worldbake::baker {
namespace {

struct Instance {
  std::size_t mesh = 0;
  Matrix matrix{};
};

Geometry read_numbered(const gltf::File& file, std::size_t number, GeometryBudget& budget) {
  if (const std::size_t count = file.count("meshes"); number >= count) {
    throw Uncookable(count == 0 ? "the file has no meshes"
                                : fmt::format("the file's meshes are #0 to #{}", count - 1));
  }
  return read_gltf_primitives(file, {file.root().required("meshes")[number], "a mesh"}, budget);
}

/// A file with no scene is a library of meshes, and each of them is taken as it is.
std::vector<Instance> list_instances(const gltf::File& file) {
  const gltf::Scene scene = gltf::read_scene(file);
  std::vector<Instance> instances;
  for (std::size_t mesh = 0; !scene.record && mesh < file.count("meshes"); ++mesh) {
    instances.push_back({mesh});
  }
  std::vector<Matrix> matrices;
  for (const gltf::SceneNode& node : scene.nodes) {
    const Matrix local = gltf::matrix_of(node.record);
    matrices.push_back(node.parent ? matrices[*node.parent] * local : local);
    if (const std::optional<Node> mesh = node.record.find("mesh")) {
      instances.push_back({file.check_index("meshes", *mesh), matrices.back()});
    }
  }
  return instances;
}

void append_moved(const MeshPart& source, const Matrix& matrix, MeshPart& target) {
  const bool mirrors = matrix.mirrors();
  const auto first = static_cast<std::uint32_t>(target.vertices.size());
  for (Vertex vertex : source.vertices) {
    const auto [x, y, z, sign] = vertex.tangent;
    const Vec3 tangent = direction_of(matrix.move_direction({x, y, z}));
    vertex.position = narrowed(matrix.move_point(widened(vertex.position)));
    vertex.normal = direction_of(matrix.move_normal(widened(vertex.normal)));
    vertex.tangent = {tangent.x, tangent.y, tangent.z, mirrors ? -sign : sign};
    target.vertices.push_back(vertex);
  }
  const std::array<std::size_t, 3> order{0, mirrors ? 2U : 1U, mirrors ? 1U : 2U};
  for (std::size_t triangle = 0; triangle < source.indices.size(); triangle += 3) {
    for (const std::size_t corner : order) {
      target.indices.push_back(first + source.indices[triangle + corner]);
    }
  }
}

/// Reads each mesh that has an instance. All the copies are counted against the limit before any is
/// made.
std::map<std::size_t, Geometry> read_used(const gltf::File& file,
                                          std::span<const Instance> instances,
                                          GeometryBudget& budget) {
  std::map<std::size_t, std::uint64_t> uses;
  for (const Instance& instance : instances) {
    ++uses[instance.mesh];
  }
  std::map<std::size_t, Geometry> meshes;
  for (const auto& [number, count] : uses) {
    Geometry& mesh = meshes[number] = read_numbered(file, number, budget);
    std::erase_if(mesh.parts, [](const MeshPart& part) { return part.indices.empty(); });
    for (const MeshPart& part : mesh.parts) {
      budget.add((count - 1) * part.vertices.size(), (count - 1) * part.indices.size());
    }
  }
  return meshes;
}

Geometry flatten_scene(const gltf::File& file, GeometryBudget& budget) {
  const std::vector<Instance> instances = list_instances(file);
  const std::map<std::size_t, Geometry> meshes = read_used(file, instances, budget);
  Geometry scene;
  std::map<std::string_view, std::size_t> by_material;
  for (const auto& [number, matrix] : instances) {
    scene.attributes |= meshes.at(number).attributes;
    for (const MeshPart& part : meshes.at(number).parts) {
      const auto [found, is_new] = by_material.emplace(part.material, scene.parts.size());
      if (is_new) {
        scene.parts.push_back({part.material, {}, {}});
      }
      append_moved(part, matrix, scene.parts[found->second]);
    }
  }
  return scene;
}

}  // namespace

Geometry read_gltf(const gltf::File& file, std::optional<std::uint32_t> number,
                   GeometryBudget& budget) {
  return number ? read_numbered(file, *number, budget) : flatten_scene(file, budget);
}

}  // namespace worldbake::baker
