#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "baker/input/tree/node_reader.hpp"
#include "baker/modding/modding_data.hpp"
#include "baker/model/sections/profiles.hpp"

namespace worldbake::baker {

/// One named declaration, still as it is written.
struct Declaration {
  std::string_view section;  ///< The section's key, such as `types`.
  Location place;            ///< Of its name.
  Node body;
  bool is_generated = false;  ///< The declaration is built in, or comes from an editor file.
};

using Declarations = std::map<std::string_view, Declaration>;

struct LevelSections {
  Location place;  ///< Where the level first appears.
  std::vector<Mention> earlier_names;
  std::vector<Node> airlock;
  Declarations layers;
  Declarations regions;
  Declarations chunks;
  std::vector<Node> objects;  ///< Each of these nodes is a list of objects.
  Declarations terrain{};
  Declarations copies{};  ///< The entries of `scatter` and of `instances`.
};

/// An item of `tables` or of `changes`.
struct TableEntry {
  Node body;
  std::string_view level;
};

/// The sections of all documents, gathered by name, so that where each was written stops mattering.
struct Sections {
  Mention world;
  std::vector<Mention> earlier_world_names;
  std::optional<Node> settings;
  Declarations schema;
  Declarations prefabs;
  /// For each prefab whose `scene` has been read, a list of the scene's nodes. They are written as
  /// objects, but each one's `parent` is the index of an earlier one.
  std::map<std::string_view, Node> scenes;
  Declarations resources;
  std::vector<Node> resource_rules;  ///< These are in the order of the files, the root file first.
  std::map<std::string_view, LevelSections> levels;
  std::vector<TableEntry> tables;
  std::vector<TableEntry> changes;

  // The members in this group are what an overlay has of its base, besides declarations.
  std::vector<Node> base_settings;
  std::span<const BaseResource> base_resources;
  Location base_place;
  Declarations written_profiles;
  Profiles profiles;  ///< What `read_profiles` makes of those.
};

/// Reports unknown sections, and names that are declared twice.
Sections gather_sections(const std::deque<Tree>& trees, Diagnostics& diagnostics);

/// Adds the sections of a tree that is built in, or was generated from editor files.
void add_generated_sections(const Tree& tree, Sections& sections, Diagnostics& diagnostics);

}  // namespace worldbake::baker
