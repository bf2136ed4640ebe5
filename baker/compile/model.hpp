#pragma once

#include <deque>
#include <optional>

#include "baker/compile/overlay.hpp"
#include "baker/compile/sources.hpp"
#include "baker/landscape/landscape.hpp"
#include "baker/model/levels/level_reader.hpp"
#include "baker/model/objects/family_builder.hpp"
#include "baker/model/objects/object_index.hpp"
#include "baker/model/prefabs/prefab_table.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "baker/model/sections/sections.hpp"
#include "baker/model/sections/settings.hpp"

namespace worldbake::baker {

/// What profiles need to know of the objects in one file. A partial rebake has it from the last
/// bake for the files that it does not build.
struct ProfileMarks {
  TagSet tags;  ///< These are gathered only if a profile names tags.
  std::set<std::uint64_t> left_out_ids;
  std::set<std::uint64_t> left_out_earlier_ids;

  static auto members(auto& self) { return tie_members<3>(self); }
};

/// The key is a file's path. Editor files share the empty one.
using MarksByFile = std::map<std::string, ProfileMarks, std::less<>>;

/// A world as the baker understands it. Each member points into those above it.
struct Model {
  Sources sources;
  std::optional<Overlay> overlay;
  Tree landscape_types;
  Sections sections;
  Settings settings;
  Schema schema;
  std::optional<ResourceTable> resources;
  std::optional<PrefabTable> prefabs;
  std::deque<Arena> arenas;  ///< There is one arena for each worker.
  std::optional<InheritedDefaults> inherited;
  TypedTraits declared_traits;  ///< Of the types, the prefabs and their children.
  std::vector<std::pair<TableEntry, Node>> tables;  ///< Each that was read, and its objects.
  Levels levels;
  ObjectIndex index;
  std::optional<SourceMeshes> source_meshes;
  Landscape landscape;
  TagSet declared_tags;  ///< Those of types, and if a profile names tags, of prefabs.
  /// A file that was built has only its tags here; `mark_what_is_left_out` gives the rest.
  MarksByFile marks_by_file;
};

/// Reads all that is not in a level: profiles, settings, schema, resources, prefabs and defaults.
void read_declarations(Model& model, BakeContext& context, Diagnostics& diagnostics);

/// Reads the files that `tables` names, which needs the declarations.
void read_tables(Model& model, const Skipping& skipping, BakeContext& context,
                 Diagnostics& diagnostics);

/// Adds the objects of the tables to `lists`, once the levels have their declared chunks.
void add_lists_of_tables(Model& model, std::vector<ObjectList>& lists, Diagnostics& diagnostics);

/// Adds the objects for each level's terrains and copies.
void lay_out_landscape(Model& model, const BakeContext& context, Diagnostics& diagnostics);

/// Builds the objects of these lists, and indexes them. This empties the lists' packed items.
void build_objects(Model& model, std::span<const ObjectList> lists, const Workers& workers,
                   Diagnostics& diagnostics);

/// Warns of each tag in a profile's `without_tags` that nothing has, once the objects are built.
void warn_of_idle_tags(const Model& model, Diagnostics& diagnostics);

/// The ids of the objects that were built and then left out.
MarksByFile mark_what_is_left_out(const Model& model);

/// Adds the objects of the layers that stand in for others.
void make_stand_ins(Model& model, const BakeContext& context, Diagnostics& diagnostics);

/// Links every chunk and makes its summary, and gives each level the prefabs that it needs.
void link_levels(Model& model, const BakeContext& context, Diagnostics& diagnostics);

/// Gives each of these resources its `needs`, and so on for those, and returns them all.
ResourceSet find_needs(Model& model, ResourceSet resources, const BakeContext& context);

/// The path of each YAML file and table that was read.
std::map<const SourceFile*, std::string_view> paths_by_source(const Model& model);

/// The chunks that the objects of each YAML file and table are in, by its path.
std::map<std::string_view, std::set<const Chunk*>> chunks_by_file(const Model& model);

/// The chunks of every level, in order.
std::vector<Chunk*> all_chunks(Levels& levels);

}  // namespace worldbake::baker
