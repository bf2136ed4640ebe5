#pragma once

#include <deque>

#include "baker/context/bake_context.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/model/objects/family_builder.hpp"
#include "baker/model/prefabs/prefab_table.hpp"

namespace worldbake::baker {

class SourceMeshes;

/// What the parts of a landscape are made from.
struct LandscapeContext {
  InheritedDefaults& inherited;
  const PrefabTable& prefabs;
  ResourceTable& resources;
  const SourceFolder& folder;
  SourceMeshes& meshes;
  std::deque<Arena>& arenas;  ///< One for each worker. They last as long as the bake.
  const Workers& workers;
  Diagnostics& diagnostics;
};

}  // namespace worldbake::baker
