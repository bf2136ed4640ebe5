#include "baker/landscape/common/source_meshes.hpp"

#include <algorithm>
#include <cmath>

#include "baker/cooking/common/cooked_bytes.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/landscape/common/generated_objects.hpp"

namespace worldbake::baker {
namespace {

/// However far away it is, a thing that is kept at all keeps its outline to this share of its size.
constexpr double largest_error = 0.125;

MeshMeasures measure(const PaintedMesh& mesh) {
  const auto text_of = [](const auto& items) {
    return detail::text_of(std::as_bytes(std::span(items)));
  };
  MeshMeasures measures;
  measures.digest = digest_for("painted mesh", text_of(mesh.shape.vertices), mesh.shape.indices,
                               text_of(mesh.specks));
  Bounds bounds;
  for (const Vertex& vertex : mesh.shape.vertices) {
    const Vector position = widened(vertex.position);
    bounds.add(position);
    measures.reach = std::max(measures.reach, std::sqrt(dot(position, position)));
  }
  measures.size = bounds.longest_side();
  return measures;
}

bool is_possible(const MeshMeasures& measures) {
  constexpr double past_any_f32 = 1e40;
  return measures.size >= 0 && measures.reach >= 0 && measures.size + measures.reach < past_any_f32;
}

}  // namespace

const SourceMeshes::Painted& SourceMeshes::painted(const Resource& mesh) {
  if (mesh.in_base != nullptr) {
    throw Uncookable("it would show the base's mesh '" + mesh.name +
                     "', whose source an overlay does not have");
  }
  return painted_.get(&mesh, [&] {
    InputRecorder recorder(folder_.recorder());
    PaintedMesh result = painter_.paint(mesh, recorder);
    return Painted{recorder.seen(), std::move(result)};
  });
}

const MeshMeasures& SourceMeshes::measures_of(const Resource& mesh) {
  return measures_.get(&mesh, [&] {
    if (const BaseResource* stored = mesh.in_base) {
      return MeshMeasures{{}, baker::digest_of(mesh.name), stored->mesh.size, stored->mesh.reach};
    }
    const Digest key = cache_.key_for("mesh measures", mesh.file, mesh.options.cook.part,
                                      folder_.answer({InputKind::contents, mesh.file}));
    std::optional<MeshMeasures> measures = unpack<MeshMeasures>(cache_.get(key).value_or(""));
    if (!measures || !is_possible(*measures) || !folder_.agrees_with(measures->observations)) {
      measures = measure(painted(mesh).mesh);
      measures->observations = painted(mesh).observations;
      cache_.put(key, pack(*measures));
    }
    return *measures;
  });
}

Digest SourceMeshes::digest_of(std::span<const PlacedMesh> meshes) {
  Digester digester;
  for (const auto& [mesh, matrix] : meshes) {
    digester.add(pack(measures_of(*mesh).digest, matrix.axes, matrix.origin));
  }
  return digester.result();
}

void SourceMeshes::add_likeness(const PlacedMesh& placed, double tolerance, const Vector& origin,
                                MeshPart& part, GeometryBudget& budget) {
  const auto& [mesh, matrix] = placed;
  const double error =
      std::min(tolerance / placed.scale(), largest_error * measures_of(*mesh).size);
  if (error <= 0) {
    return;
  }
  const MeshPart& likeness = likenesses_.get({mesh, std::ilogb(error)}, [&] {
    return make_likeness(painted(*placed.mesh).mesh, std::ldexp(1.0F, std::ilogb(error)));
  });
  budget.add(likeness.vertices.size(), likeness.indices.size());
  const auto first = static_cast<std::uint32_t>(part.vertices.size());
  for (Vertex vertex : likeness.vertices) {
    const auto [x, y, z] = matrix.move_point(widened(vertex.position));
    vertex.position = to_vec3({x - origin[0], y - origin[1], z - origin[2]});
    vertex.normal = direction_of(matrix.move_normal(widened(vertex.normal)));
    part.vertices.push_back(vertex);
  }
  const bool mirrors = matrix.mirrors();
  for (std::size_t index = 0; index < likeness.indices.size(); ++index) {
    const std::size_t corner = index % 3;
    part.indices.push_back(first + likeness.indices[mirrors ? index + 2 - 2 * corner : index]);
  }
}

}  // namespace worldbake::baker
