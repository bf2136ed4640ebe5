#include "baker/editors/gltf/motion.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/editors/content/limits.hpp"

namespace worldbake::baker::editors {

void SceneBudget::add(std::size_t count, Location place) {
  if (total_ += count; total_ > limits::filled_in_for_map) {
    throw Damage{place, "between them, this scene's nodes are past the limit of " +
                            counted(limits::filled_in_for_map, "") +
                            " primitives, instances, joints and clips"};
  }
}

Motion::Motion(const gltf::File& file, const gltf::Hierarchy& hierarchy, SceneBudget& budget)
    : file_(file),
      hierarchy_(hierarchy),
      budget_(budget),
      own_clips_(hierarchy.nodes().size()),
      moving_clips_(own_clips_.size()),
      is_joint_(own_clips_.size()),
      skin_used_(own_clips_.size()),
      skin_holding_(own_clips_.size()) {
  read_clips();
  for (std::size_t place = 0; place < hierarchy.scene().nodes.size(); ++place) {
    skin_used_[place] = gltf::skin_of(file, hierarchy.nodes()[place].record);
    if (skin_used_[place] && !skins_.contains(*skin_used_[place])) {
      read_skin(*skin_used_[place]);
    }
  }
}

void Motion::read_clips() {
  for (const Record& animation : file_.root().records("animations")) {
    const std::size_t clip = is_clip_due_.size();
    const auto add_to = [&](Clips& clips) {
      if (clips.empty() || clips.back() != clip) {
        clips.push_back(clip);
      }
    };
    bool is_of_other_scenes = false;
    bool is_of_this_scene = file_.count("scenes") == 1;
    for (const gltf::Channel& channel : gltf::read_channels(file_, hierarchy_, animation)) {
      if (channel.property == TrackProperty::other) {
        continue;
      }
      (channel.place < hierarchy_.scene().nodes.size() ? is_of_this_scene : is_of_other_scenes) =
          true;
      add_to(own_clips_[channel.place]);
      if (channel.property != TrackProperty::weights) {
        add_to(moving_clips_[channel.place]);
      }
    }
    is_clip_due_.push_back(is_of_this_scene || !is_of_other_scenes);
  }
  for (std::size_t place = 0; place < moving_clips_.size(); ++place) {
    if (const std::optional<std::size_t> parent = hierarchy_.nodes()[place].parent) {
      merge(moving_clips_[place], moving_clips_[*parent], place);
    }
  }
}

void Motion::read_skin(std::size_t number) {
  Skin& skin = skins_[number];
  skin.nodes = gltf::skeleton_nodes(file_, hierarchy_, number);
  budget_.add(skin.nodes.size(), file_.item("skins", number).location());
  for (const std::size_t place : skin.nodes) {
    skin_holding_[place] = skin_holding_[place].value_or(number);
  }
  for (const auto& [place, inverse_bind] : gltf::read_joints(file_, hierarchy_, number)) {
    is_joint_[place] = true;
    skin.at_rest.push_back(hierarchy_.at_rest(place) * inverse_bind);
    merge(skin.clips, moving_clips_[place], place);
  }
}

void Motion::merge(Clips& clips, const Clips& more, std::size_t place) {
  budget_.add(more.size(), hierarchy_.nodes()[place].record.location());
  Clips both;
  std::ranges::set_union(clips, more, std::back_inserter(both));
  clips = std::move(both);
}

std::span<const Matrix> Motion::joints_at_rest(std::size_t place) const {
  return skin_used_[place] ? skins_.at(*skin_used_[place]).at_rest : std::span<const Matrix>();
}

std::optional<NodeRig> Motion::rig_of(std::size_t place, bool carries_something) {
  const std::optional<std::size_t> skin = skin_used_[place];
  if (!skin && !carries_something && (own_clips_[place].empty() || is_joint_[place])) {
    return std::nullopt;
  }
  Clips clips = own_clips_[place];
  merge(clips, skin ? skins_.at(*skin).clips : moving_clips_[place], place);
  if (!skin && clips.empty()) {
    return std::nullopt;
  }
  NodeRig rig = bare_rig_of(place);
  take_clips(clips, rig);
  return rig;
}

// A sword takes the skeleton of the hand that holds it, so one pose serves a whole character.
NodeRig Motion::bare_rig_of(std::size_t place) {
  const std::optional<std::size_t> skin =
      skin_used_[place] ? skin_used_[place] : skin_holding_[place];
  if (!skin && !nodes_of_whole_file_) {
    nodes_of_whole_file_ = gltf::skeleton_nodes(file_, hierarchy_, std::nullopt);
  }
  const std::vector<std::size_t>& nodes = skin ? skins_.at(*skin).nodes : *nodes_of_whole_file_;
  NodeRig rig;
  rig.skeleton = skin ? fmt::format("{}#skeleton:{}", file_.path(), *skin) : file_.path();
  rig.node = static_cast<std::size_t>(std::ranges::lower_bound(nodes, place) - nodes.begin());
  rig.is_skinned = skin_used_[place].has_value();
  return rig;
}

void Motion::take_clips(const Clips& clips, NodeRig& rig) {
  for (const std::size_t clip : clips) {
    rig.clips.push_back(fmt::format("{}#animation:{}", file_.path(), clip));
    is_clip_due_[clip] = false;
  }
}

void Motion::add_other_clips(std::optional<NodeRig>& of_first_node) {
  Clips clips;
  for (std::size_t clip = 0; clip < is_clip_due_.size(); ++clip) {
    if (is_clip_due_[clip]) {
      clips.push_back(clip);
    }
  }
  if (!clips.empty()) {
    take_clips(clips, of_first_node ? *of_first_node : of_first_node.emplace(bare_rig_of(0)));
  }
}

}  // namespace worldbake::baker::editors
