#include "baker/input/gltf/rig.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/input/gltf/accessor.hpp"
#include "baker/input/gltf/extensions.hpp"
#include "formats/resources/animation_records.hpp"

namespace worldbake::baker::gltf {
namespace {

TrackProperty property_named(std::string_view name) {
  const auto& names = detail::track_property_names;
  return static_cast<TrackProperty>(std::find(names.begin(), names.end() - 1, name) -
                                    names.begin());
}

/// A pointer such as `/nodes/3/scale` says what an ordinary channel could have said.
Channel channel_for_pointer(const Hierarchy& hierarchy, const Record& sampler, Node pointer) {
  std::string_view rest = pointer.text();
  const bool is_of_node = take_part(rest).empty() && take_part(rest) == "nodes";
  const std::string_view digits = take_part(rest);
  std::size_t index = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
  if (is_of_node && error == std::errc() && property_named(rest) != TrackProperty::other) {
    return {sampler, property_named(rest), hierarchy.place_of(index, pointer.location()), {}};
  }
  return {sampler, TrackProperty::other, 0, pointer.text()};
}

class NodeSelection {
 public:
  explicit NodeSelection(const Hierarchy& hierarchy) : hierarchy_(hierarchy) {}

  void add_with_ancestors(std::size_t place) {
    for (std::optional<std::size_t> next = place; next && chosen_.insert(*next).second;) {
      next = hierarchy_.nodes()[*next].parent;
    }
  }

  void add_with_all_relatives(std::size_t place) {
    for (std::vector pending{place}; !pending.empty();) {
      const std::size_t next = pending.back();
      pending.pop_back();
      if (descended_.insert(next).second) {
        add_with_ancestors(next);
        std::ranges::copy(hierarchy_.children_of(next), std::back_inserter(pending));
      }
    }
  }

  void add_skin(const File& file, std::size_t skin) {
    for (const Node joint : file.item("skins", skin).items("joints")) {
      add_with_all_relatives(hierarchy_.place_of(to_count(joint, "a joint"), joint.location()));
    }
    for (const std::size_t place : hierarchy_.users_of_skin(skin)) {
      add_with_ancestors(place);
    }
  }

  void add_clip(const File& file, const Record& animation) {
    for (const Channel& channel : read_channels(file, hierarchy_, animation)) {
      if (channel.property == TrackProperty::weights) {
        add_with_ancestors(channel.place);
      } else if (channel.property != TrackProperty::other) {
        add_with_all_relatives(channel.place);
      }
    }
  }

  std::vector<std::size_t> in_order() const { return {chosen_.begin(), chosen_.end()}; }

 private:
  const Hierarchy& hierarchy_;
  std::set<std::size_t> chosen_;
  std::set<std::size_t> descended_;
};

}  // namespace

Hierarchy::Hierarchy(const File& file)
    : scene_(read_scene(file)), nodes_(scene_.nodes), places_(file.count("nodes")) {
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    places_[nodes_[place].index] = place;
  }
  add_nodes_outside_scene(file);
  children_.resize(nodes_.size());
  users_of_skins_.resize(file.count("skins"));
  for (std::size_t place = 0; place < nodes_.size(); ++place) {
    const SceneNode& node = nodes_[place];
    const Matrix local = matrix_of(node.record);
    at_rest_.push_back(node.parent ? at_rest_[*node.parent] * local : local);
    if (node.parent) {
      children_[*node.parent].push_back(place);
    }
    if (const std::optional<std::size_t> skin = skin_of(file, node.record)) {
      users_of_skins_[*skin].push_back(place);
    }
  }
  choose_ids();
}

// A fault among these nodes matters only if one of them is asked for. So a node with two parents
// keeps the first, and nodes in a cycle are left out.
void Hierarchy::add_nodes_outside_scene(const File& file) {
  const auto add = [&](std::size_t index, std::optional<std::size_t> parent) {
    if (index < places_.size() && !places_[index]) {
      places_[index] = nodes_.size();
      nodes_.push_back({file.item("nodes", index), index, parent, false});
    }
  };
  std::set<std::size_t> with_parent;
  for (const Record& node : file.root().records("nodes")) {
    for (const Node child : node.items("children")) {
      with_parent.insert(to_count(child, "an index"));
    }
  }
  for (std::size_t index = 0; index < places_.size(); ++index) {
    if (!with_parent.contains(index)) {
      add(index, std::nullopt);
    }
  }
  for (std::size_t place = scene_.nodes.size(); place < nodes_.size(); ++place) {
    for (const Node child : nodes_[place].record.items("children")) {
      add(to_count(child, "an index"), place);
    }
  }
}

void Hierarchy::choose_ids() {
  std::map<std::string_view, std::size_t> uses{{"", 1}};
  for (const SceneNode& node : nodes_) {
    ++uses[node.record.text("name")];
  }
  for (const SceneNode& node : nodes_) {
    const std::string_view name = node.record.text("name");
    // No name that an editor writes starts with a line end.
    ids_.push_back(uses[name] == 1 ? id_of(name) : id_of(fmt::format("\n{}", node.index)));
  }
}

std::size_t Hierarchy::place_of(std::size_t index, Location where) const {
  if (index >= places_.size() || !places_[index]) {
    throw Damage{where, fmt::format("this names node {}, which {}", index,
                                    index < places_.size() ? "is inside itself" : "is not there")};
  }
  return *places_[index];
}

std::optional<std::size_t> skin_of(const File& file, const Record& node) {
  const std::optional<Node> skin = node.find("skin");
  const std::optional<Node> mesh = node.find("mesh");
  const auto has_joints = [](const Record& primitive) {
    return primitive.required("attributes").find("JOINTS_0").has_value();
  };
  if (skin && mesh &&
      std::ranges::any_of(file.item("meshes", *mesh).records("primitives"), has_joints)) {
    return file.check_index("skins", *skin);
  }
  return std::nullopt;
}

std::vector<SkinJoint> read_joints(const File& file, const Hierarchy& hierarchy, std::size_t skin) {
  const Record record = file.item("skins", skin);
  std::vector<SkinJoint> joints;
  for (const Node joint : record.items("joints")) {
    joints.push_back({hierarchy.place_of(to_count(joint, "a joint"), joint.location()), {}});
  }
  if (joints.empty()) {
    throw Damage{record.location(), "this skin has no joints"};
  }
  if (const std::optional<Node> source = record.find("inverseBindMatrices")) {
    const Floats matrices = read_finite_floats(file, *source, "inverseBindMatrices", 16);
    if (matrices.count() < joints.size()) {
      throw Damage{source->location(),
                   fmt::format("this skin has {}, but inverse bind matrices for {}",
                               counted(joints.size(), "joint"), matrices.count())};
    }
    for (std::size_t index = 0; index < joints.size(); ++index) {
      joints[index].inverse_bind = Matrix::of_columns(&matrices.values[16 * index]);
    }
  }
  return joints;
}

std::vector<Channel> read_channels(const File& file, const Hierarchy& hierarchy,
                                   const Record& animation) {
  const std::vector<Record> samplers = animation.records("samplers");
  std::vector<Channel> channels;
  for (const Record& channel : animation.records("channels")) {
    const std::uint32_t sampler = channel.required_count("sampler");
    if (sampler >= samplers.size()) {
      throw Damage{channel.location_of("sampler"),
                   fmt::format("this names sampler {} of an animation that has {}", sampler,
                               samplers.size())};
    }
    const Record target(channel.required("target"), "target");
    const TrackProperty property = property_named(target.text("path"));
    if (const std::optional<Record> pointer = find_extension(target, "KHR_animation_pointer")) {
      channels.push_back(
          channel_for_pointer(hierarchy, samplers[sampler], pointer->required("pointer")));
    } else if (const auto node = target.find("node"); node && property != TrackProperty::other) {
      const std::size_t index = file.check_index("nodes", *node);
      channels.push_back(
          {samplers[sampler], property, hierarchy.place_of(index, node->location()), {}});
    }
  }
  return channels;
}

std::vector<std::size_t> skeleton_nodes(const File& file, const Hierarchy& hierarchy,
                                        std::optional<std::size_t> skin) {
  NodeSelection selection(hierarchy);
  if (skin || file.count("skins") == 1) {
    selection.add_skin(file, skin.value_or(0));
  }
  if (!skin && !hierarchy.nodes().empty()) {
    selection.add_with_ancestors(0);  // This node carries the clips that move no other.
    for (const Record& animation : file.root().records("animations")) {
      selection.add_clip(file, animation);
    }
  }
  return selection.in_order();
}

}  // namespace worldbake::baker::gltf
