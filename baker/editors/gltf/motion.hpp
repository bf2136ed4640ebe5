#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "baker/editors/content/node_parts.hpp"
#include "baker/input/gltf/rig.hpp"

namespace worldbake::baker::editors {

/// Counts what a scene's nodes stand for, since a small file can ask for a great deal.
class SceneBudget {
 public:
  /// Throws a Damage at `place` if the total is past the limit.
  void add(std::size_t count, Location place);

 private:
  std::size_t total_ = 0;
};

/// Works out which skeleton and which clips move each node of a scene. A node is given by its place
/// in the hierarchy. The methods throw a Damage.
class Motion {
 public:
  Motion(const gltf::File& file, const gltf::Hierarchy& hierarchy, SceneBudget& budget);

  /// Whether a clip moves the node, or any node above it.
  bool moves(std::size_t place) const { return !moving_clips_[place].empty(); }

  bool is_joint(std::size_t place) const { return is_joint_[place]; }

  /// For each joint of the node's skin, the matrix that takes the mesh to the scene's space at
  /// rest. There are none if the node is not skinned.
  std::span<const Matrix> joints_at_rest(std::size_t place) const;

  /// The rig of a node, without its matrices. A node has one if something that it carries moves, or
  /// if a clip moves it and it is not a mere joint.
  std::optional<NodeRig> rig_of(std::size_t place, bool carries_something);

  /// The first node also takes the clips that no rig has taken, so that all are baked. Call this
  /// after `rig_of` has been called for every node.
  void add_other_clips(std::optional<NodeRig>& of_first_node);

 private:
  using Clips = std::vector<std::size_t>;  ///< The numbers are sorted.

  struct Skin {
    std::vector<std::size_t> nodes;
    std::vector<Matrix> at_rest;
    Clips clips;
  };

  void read_clips();
  void read_skin(std::size_t number);
  void merge(Clips& clips, const Clips& more, std::size_t place);
  NodeRig bare_rig_of(std::size_t place);
  void take_clips(const Clips& clips, NodeRig& rig);

  const gltf::File& file_;
  const gltf::Hierarchy& hierarchy_;
  SceneBudget& budget_;

  // The index of each of these is a place.
  std::vector<Clips> own_clips_;  ///< The clips that have a channel for the node itself.
  std::vector<Clips> moving_clips_;
  std::vector<bool> is_joint_;
  std::vector<std::optional<std::size_t>> skin_used_;
  std::vector<std::optional<std::size_t>> skin_holding_;  ///< A skin whose skeleton has the node.

  std::map<std::size_t, Skin> skins_;
  std::optional<std::vector<std::size_t>> nodes_of_whole_file_;
  std::vector<bool> is_clip_due_;  ///< The clip belongs to this scene, and no rig has it yet.
};

}  // namespace worldbake::baker::editors
