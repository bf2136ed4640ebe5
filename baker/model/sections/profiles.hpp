#pragma once

// A *profile* says how a world differs on one platform. Every profile is read and checked in every
// bake, but only the chosen one and those that it extends are *applied*.
//
// Profiles share one generated header and their saves. So a profile can change nothing in the
// schema, and nothing that a save knows a thing by.

#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "baker/input/tree/node_reader.hpp"

namespace worldbake::baker {

/// A key of a profile's `layers` or `scatter`: `name` for every level, or `level:name` for one.
struct LevelSelector {
  /// In `scatter`, this name stands for every entry.
  static constexpr std::string_view any_name = "*";

  std::optional<std::string_view> level;
  std::string_view name;
  Location place;

  bool covers(std::string_view level_name) const { return !level || *level == level_name; }
};

struct LayerChange {
  LevelSelector layer;
  Node keys;
};

struct ScatterChange {
  LevelSelector entry;
  double share = 1;  ///< Of the copies, which are kept.
};

/// One profile as it is written, without what it inherits.
struct Profile {
  Mention name;
  const Profile* base = nullptr;
  std::optional<Node> settings{};
  std::vector<Node> resource_rules{};
  /// These two are in the order in which they apply, the most general first.
  std::vector<LayerChange> layers{};
  std::vector<ScatterChange> scatter{};
  std::vector<Mention> without_tags{};  ///< One that starts with `-` takes an inherited one back.
};

/// Why an object or a prefab is left out.
struct Omission {
  std::string_view profile;  ///< The chosen one, which may have inherited the tag.
  Mention tag;               ///< As `without_tags` has it.
};

struct Profiles {
  std::map<std::string_view, Profile> declared;
  std::vector<const Profile*> applied;  ///< Each follows its base, so the chosen one is last.
  std::vector<Omission> omissions;      ///< One for each tag that is left out, in order of name.
  bool names_tags = false;              ///< Some profile, applied or not, has `without_tags`.

  /// Why a thing with these tags, which must be sorted, is left out. It is null if the thing stays.
  const Omission* omission_for(std::span<const std::string_view> tags) const;

  /// The share of an entry of `scatter` that is kept.
  double share_of_scatter(std::string_view level, std::string_view name) const;
};

struct Sections;

/// Reads `profiles`, and applies the one of that name unless the name is empty. Settings, rules and
/// layers are checked by those who read the world's own.
Profiles read_profiles(const Sections& sections, std::string_view chosen, Location root,
                       Diagnostics& diagnostics);

}  // namespace worldbake::baker
