#include <algorithm>
#include <numeric>

#include "baker/base/support/text_section.hpp"
#include "baker/cooking/common/cooked_bytes.hpp"
#include "baker/cooking/common/gltf_parts.hpp"
#include "baker/input/gltf/rig.hpp"
#include "formats/resources/skeleton_records.hpp"

namespace worldbake::baker {
namespace {

Mat4 mat4_of(const Matrix& matrix) {
  const auto column = [](const Vector& each, float last) {
    return Vec4{to_f32(each[0]), to_f32(each[1]), to_f32(each[2]), last};
  };
  return {column(matrix.axes[0], 0), column(matrix.axes[1], 0), column(matrix.axes[2], 0),
          column(matrix.origin, 1)};
}

NodePose rest_pose_of(const Record& node) {
  const Transform transform = gltf::transform_of(node);
  return {to_vec3(transform.position), transform.rotation.rounded(), to_vec3(transform.scale)};
}

std::string cook_skeleton(const gltf::File& file, const gltf::Hierarchy& hierarchy,
                          std::optional<std::size_t> skin) {
  const std::vector<std::size_t> places = gltf::skeleton_nodes(file, hierarchy, skin);
  const auto number_of = [&](std::size_t place) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(places, place) - places.begin());
  };
  TextSection text;
  std::vector<detail::SkeletonNodeRecord> nodes;
  for (const std::size_t place : places) {
    const gltf::SceneNode& node = hierarchy.nodes()[place];
    nodes.push_back({hierarchy.id_at(place), text.add(node.record.text("name")),
                     node.parent ? number_of(*node.parent) : detail::no_index, 0,
                     rest_pose_of(node.record)});
  }
  std::vector<std::uint32_t> order(nodes.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t number) { return nodes[number].id; });

  detail::SkeletonHeader header;
  std::vector<detail::JointRecord> joints;
  if (skin || file.count("skins") == 1) {
    header.name = text.add(file.item("skins", skin.value_or(0)).text("name"));
    for (const auto& [place, inverse_bind] : gltf::read_joints(file, hierarchy, skin.value_or(0))) {
      joints.push_back({mat4_of(inverse_bind), number_of(place)});
    }
  }
  header.node_count = static_cast<std::uint32_t>(nodes.size());
  header.joint_count = static_cast<std::uint32_t>(joints.size());
  header.text_size = static_cast<std::uint32_t>(text.text().size());
  return join_cooked(header, text.text(), nodes, joints, order);
}

void cook_skeletons(const CookJob& job) {
  std::optional<gltf::Hierarchy> hierarchy;
  cook_gltf_parts(job, [&](const auto& file, const CookOptions& options, CookWarnings& /*unused*/) {
    const std::optional<std::size_t> skin =
        options.part.empty() ? std::nullopt
                             : std::optional(find_gltf_part(file, job.kind, options));
    return cook_skeleton(file, hierarchy ? *hierarchy : hierarchy.emplace(file), skin);
  });
}

}  // namespace

const Cooker skeleton_cooker{.noun = "a skeleton",
                             .options = {},
                             .cook = cook_skeletons,
                             .facts_of = all_as_facts,
                             .file_use = FileUse::mesh};

}  // namespace worldbake::baker
