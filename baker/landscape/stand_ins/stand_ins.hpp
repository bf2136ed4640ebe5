#pragma once

// A stand-in has a *part* for each chunk under it, however many layers of stand-ins lie between.
// That is what lets a game draw each place exactly once, in whichever order chunks arrive: a part
// is hidden as soon as its own chunk is loaded, or any stand-in between the two.

#include <deque>
#include <map>
#include <vector>

#include "baker/landscape/instances/copy_set.hpp"
#include "baker/landscape/terrain/terrain.hpp"
#include "baker/model/objects/object_index.hpp"

namespace worldbake::baker {

/// All that there is to see in one cell of a layer.
struct Scenery {
  std::vector<Patch> patches;
  std::vector<std::pair<const CopySet*, const CopyGroup*>> groups;
  std::vector<PlacedMesh> meshes;
};

/// The key is a layer's name and a cell of it.
using SceneryByCell = std::map<std::pair<std::string_view, CellIndex>, Scenery>;

/// Adds the objects of a level's stand-ins, once its own are in their chunks. `scenery` must have
/// its patches and its copies, and gains its meshes. `thinned` takes the copies that are kept, and
/// must last as long as the bake.
void add_stand_ins(Level& level, SceneryByCell& scenery, std::deque<CopyGroup>& thinned,
                   const ObjectIndex& objects, const LandscapeContext& context);

/// A cell that a stand-in has a part for.
struct StandInPart {
  std::string_view layer;
  CellIndex cell{};
  const Scenery* scenery = nullptr;
};

/// One cell of a layer of stand-ins.
struct StandInCell {
  const Level* level = nullptr;
  const Layer* layer = nullptr;
  CellIndex cell{};
  std::vector<StandInPart> parts;
};

/// The fields that say which chunks an object of a stand-in stands for.
std::array<std::pair<std::string_view, Value>, 2> describe_parts(const Layer& layer,
                                                                 std::span<const StandInPart> parts,
                                                                 const ValueMaker& make);

/// Declares a mesh of a layer of stand-ins, which `make_parts` makes when it is cooked.
const Resource& add_stand_in_mesh(
    std::string name, const StandInCell& cell, Digest gist,
    const std::function<std::vector<MeshPart>(GeometryBudget&)>& make_parts,
    const LandscapeContext& context);

/// The `wb.StandIn` object for the terrain and the meshes under a cell, unless nothing of those is
/// large enough to be kept.
std::optional<GeneratedObject> merge_scenery(const StandInCell& cell, const ValueMaker& make,
                                             const LandscapeContext& context);

/// A `wb.StandInInstances` object for some of a group's copies, which go in `kept`, unless there
/// are none.
std::optional<GeneratedObject> thin_copies(const StandInCell& cell, const StandInPart& part,
                                           const CopySet& set, const CopyGroup& group,
                                           CopyGroup& kept, const ValueMaker& make,
                                           const LandscapeContext& context);

}  // namespace worldbake::baker
