#include "worldbake/skeleton.hpp"

#include <algorithm>

#include "formats/resources/skeleton_records.hpp"
#include "runtime-loader/resources/cooked_header.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake {
namespace {

using detail::JointRecord;
using detail::SkeletonHeader;
using detail::SkeletonNodeRecord;

std::span<const SkeletonNodeRecord> nodes_of(const SkeletonHeader& header) {
  return detail::cooked_items<SkeletonNodeRecord>(header, sizeof(header), header.node_count);
}

std::span<const JointRecord> joints_of(const SkeletonHeader& header) {
  return detail::cooked_items<JointRecord>(header, header.joints_offset(), header.joint_count);
}

std::span<const std::uint32_t> order_of(const SkeletonHeader& header) {
  return detail::cooked_items<std::uint32_t>(header, header.order_offset(), header.node_count);
}

bool is_consistent(const SkeletonHeader& header) {
  const std::span<const SkeletonNodeRecord> nodes = nodes_of(header);
  const auto is_consistent_node = [&](const SkeletonNodeRecord& node) {
    return node.name.fits(header.text_size) &&
           (node.parent == detail::no_index ||
            node.parent < static_cast<std::size_t>(&node - nodes.data()));
  };
  const auto is_node = [&](std::uint32_t number) { return number < nodes.size(); };
  return header.name.fits(header.text_size) && std::ranges::all_of(nodes, is_consistent_node) &&
         std::ranges::all_of(joints_of(header), is_node, &JointRecord::node) &&
         std::ranges::all_of(order_of(header), is_node);
}

}  // namespace

Result<Skeleton> Skeleton::view(const Result<Resource>& resource) {
  const auto header =
      detail::whole_header<SkeletonHeader>(resource, ResourceKind::skeleton, "skeleton");
  if (!header) {
    return header.status();
  }
  if (!is_consistent(*header)) {
    return Status(Code::damaged, "skeleton");
  }
  return Skeleton(*header);
}

std::string_view Skeleton::name() const {
  return detail::cooked_text(*header_, header_->name);
}

std::size_t Skeleton::node_count() const {
  return header_->node_count;
}

SkeletonNode Skeleton::node(std::size_t place) const {
  if (place >= node_count()) {
    return {};
  }
  const SkeletonNodeRecord& record = nodes_of(*header_)[place];
  return {
      record.id, detail::cooked_text(*header_, record.name),
      record.parent != detail::no_index ? std::optional<std::size_t>(record.parent) : std::nullopt,
      record.rest};
}

std::optional<std::size_t> Skeleton::find_node(Id id) const {
  const auto id_at = [&](std::uint32_t place) { return nodes_of(*header_)[place].id; };
  const std::uint32_t* found = detail::find_sorted(order_of(*header_), id, id_at);
  return found != nullptr ? std::optional<std::size_t>(*found) : std::nullopt;
}

std::size_t Skeleton::joint_count() const {
  return header_->joint_count;
}

Joint Skeleton::joint(std::size_t place) const {
  if (place >= joint_count()) {
    return {};
  }
  const JointRecord& record = joints_of(*header_)[place];
  return {record.node, record.inverse_bind};
}

Code Skeleton::rest_pose(std::span<NodePose> pose) const {
  if (pose.size() < node_count()) {
    return Code::out_of_memory;
  }
  std::ranges::transform(nodes_of(*header_), pose.begin(), &SkeletonNodeRecord::rest);
  return Code::ok;
}

Code Skeleton::node_matrices(std::span<const NodePose> pose, std::span<Mat4> nodes) const {
  if (std::min(pose.size(), nodes.size()) < node_count()) {
    return Code::out_of_memory;
  }
  for (std::size_t place = 0; place < node_count(); ++place) {
    const std::uint32_t parent = nodes_of(*header_)[place].parent;
    const Mat4 local = matrix_of(pose[place]);
    nodes[place] = parent != detail::no_index ? nodes[parent] * local : local;
  }
  return Code::ok;
}

Code Skeleton::joint_matrices(std::span<const Mat4> nodes, std::span<Mat4> joints) const {
  if (nodes.size() < node_count() || joints.size() < joint_count()) {
    return Code::out_of_memory;
  }
  std::ranges::transform(joints_of(*header_), joints.begin(), [&](const JointRecord& record) {
    return nodes[record.node] * record.inverse_bind;
  });
  return Code::ok;
}

}  // namespace worldbake
