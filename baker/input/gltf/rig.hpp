#pragma once

// What moves in a glTF file: its skins, its clips, and the nodes that they reach. The cookers and
// the front end both use this, so they agree on which nodes a skeleton has. All of it throws a
// Damage.

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "baker/input/gltf/scene.hpp"
#include "worldbake/values/id.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::baker::gltf {

/// Every node of a file, as trees. A node's *place* is its index here. The scene's nodes come
/// first, in the same places as they have in the Scene.
class Hierarchy {
 public:
  explicit Hierarchy(const File& file);

  const Scene& scene() const { return scene_; }

  /// Each node comes after its parent.
  const std::vector<SceneNode>& nodes() const { return nodes_; }

  const std::vector<std::size_t>& children_of(std::size_t place) const { return children_[place]; }

  const std::vector<std::size_t>& users_of_skin(std::size_t skin) const {
    return users_of_skins_[skin];
  }

  /// The place of the node that has this index in the file, which is written at `where`.
  std::size_t place_of(std::size_t index, Location where) const;

  /// The matrix from a node's space to the scene's, while nothing is animated.
  const Matrix& at_rest(std::size_t place) const { return at_rest_[place]; }

  /// What skeletons and tracks know a node by.
  Id id_at(std::size_t place) const { return ids_[place]; }

 private:
  void add_nodes_outside_scene(const File& file);
  void choose_ids();

  Scene scene_;
  std::vector<SceneNode> nodes_;
  std::vector<std::optional<std::size_t>> places_;
  std::vector<std::vector<std::size_t>> children_;
  std::vector<std::vector<std::size_t>> users_of_skins_;
  std::vector<Matrix> at_rest_;
  std::vector<Id> ids_;
};

struct SkinJoint {
  std::size_t place = 0;
  Matrix inverse_bind;
};

/// The number of the skin that moves a node's mesh. A skin counts only if the mesh has joints.
std::optional<std::size_t> skin_of(const File& file, const Record& node);

/// The file's buffers must have been read.
std::vector<SkinJoint> read_joints(const File& file, const Hierarchy& hierarchy, std::size_t skin);

/// One property that a clip sets.
struct Channel {
  Record sampler;
  TrackProperty property = TrackProperty::other;
  std::size_t place = 0;     ///< The node's place, unless the property is `other`.
  std::string_view pointer;  ///< What an `other` property is.
};

std::vector<Channel> read_channels(const File& file, const Hierarchy& hierarchy,
                                   const Record& animation);

/// The places of the nodes in a skeleton, in order. For a skin, they are its joints, all that hangs
/// from those, and the nodes that use it. With no skin, they are all that the file's clips move or
/// morph, and the nodes of its skin if it has just one. The ancestors of all those are included.
std::vector<std::size_t> skeleton_nodes(const File& file, const Hierarchy& hierarchy,
                                        std::optional<std::size_t> skin);

}  // namespace worldbake::baker::gltf
