#pragma once

// A landscape is what `terrain`, `scatter`, `instances` and `stands_in_for` make: objects of
// built-in types, and *derived* resources for their meshes and maps.
//
// The objects are made again by every bake that has anything to do, which is quick. A derived
// resource is only declared, with a digest of all that it depends on, and is made when it is
// cooked. So the slow part is cached, sharded and spread over the threads like any other resource.

#include <deque>
#include <map>

#include "baker/landscape/common/source_meshes.hpp"
#include "baker/landscape/stand_ins/stand_ins.hpp"

namespace worldbake::baker {

/// Whether any level has a section or a layer that makes a landscape.
bool has_landscape(const Sections& sections);

/// Holds all that those objects and resources point into.
class Landscape {
 public:
  /// Reads a level's terrains and copies, and adds their objects to its chunks.
  void lay_out(const LevelSections& sections, Level& level, const LandscapeContext& context);

  /// Adds a level's stand-ins, once all its other objects are in their chunks.
  void stand_in(Level& level, const ObjectIndex& objects, const LandscapeContext& context);

 private:
  void add_set(std::optional<CopySet> set, Level& level, const LandscapeContext& context);

  std::deque<TerrainEntry> terrains_;
  std::deque<Tree> tables_;
  std::deque<CopySet> sets_;
  std::deque<CopyGroup> thinned_;
  std::map<const Level*, SceneryByCell> scenery_;
};

}  // namespace worldbake::baker
