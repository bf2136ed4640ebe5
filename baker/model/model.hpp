#pragma once

#include <deque>
#include <optional>

#include "baker/declarations/sections.hpp"
#include "baker/declarations/settings.hpp"
#include "baker/declarations/sources.hpp"
#include "baker/levels/level.hpp"
#include "baker/objects/family_builder.hpp"
#include "baker/objects/object_index.hpp"
#include "baker/objects/prefab_table.hpp"
#include "baker/resources/resource_table.hpp"

namespace worldbake::baker {

/// A world as the baker understands it. Each member points into those above it.
struct Model {
  Sources sources;
  Sections sections;
  Settings settings;
  Schema schema;
  std::optional<ResourceTable> resources;
  std::optional<PrefabTable> prefabs;
  std::deque<Arena> arenas;  ///< One for each worker.
  std::optional<Blueprints> blueprints;
  Levels levels;
  ObjectIndex index;
};

/// Reads all that is not in a level: settings, schema, resources, prefabs and defaults.
void read_declarations(Model& model, const Workers& workers, Diagnostics& diagnostics);

/// Reads the levels, makes their objects and indexes them.
void build_objects(Model& model, const Workers& workers, Diagnostics& diagnostics);

/// Links every chunk, and gives each level the prefabs that it needs.
void link_levels(Model& model, const Workers& workers, Diagnostics& diagnostics);

/// The chunks of every level, in order.
std::vector<Chunk*> all_chunks(Levels& levels);

}  // namespace worldbake::baker
