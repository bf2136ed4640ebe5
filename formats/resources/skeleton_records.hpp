#pragma once

#include <array>
#include <cstdint>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

struct SkeletonNodeRecord {
  Id id;
  Range name;                       ///< In the skeleton's text.
  std::uint32_t parent = no_index;  ///< A parent comes before its children.
  std::uint32_t reserved = 0;
  NodePose rest;
};

struct JointRecord {
  Mat4 inverse_bind;
  std::uint32_t node = 0;
};

/// Starts a cooked skeleton. After it come its nodes, its joints, the numbers of its nodes in the
/// order of their ids, and its text.
struct alignas(8) SkeletonHeader {
  std::array<char, 4> tag{'W', 'B', 'S', 'K'};
  std::uint32_t node_count = 0;
  std::uint32_t joint_count = 0;
  std::uint32_t text_size = 0;
  Range name;

  std::uint64_t joints_offset() const {
    return sizeof(SkeletonHeader) + std::uint64_t{node_count} * sizeof(SkeletonNodeRecord);
  }

  std::uint64_t order_offset() const {
    return joints_offset() + std::uint64_t{joint_count} * sizeof(JointRecord);
  }

  std::uint64_t text_offset() const {
    return order_offset() + std::uint64_t{node_count} * sizeof(std::uint32_t);
  }

  std::uint64_t total_size() const { return text_offset() + text_size; }
};

static_assert(sizeof(SkeletonNodeRecord) == 64 && sizeof(JointRecord) == 68 &&
              sizeof(SkeletonHeader) == 24);

}  // namespace worldbake::detail
