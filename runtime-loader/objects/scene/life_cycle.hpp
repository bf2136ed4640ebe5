#pragma once

// Finding, constructing, waking and destroying objects.
//
// A game's constructors, destructors and queries may spawn and destroy objects while the scene is
// walking its lists. So all such code runs inside a *pass*, during which those changes are only
// noted. They are carried out when the outermost pass ends.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// The object that has this id. An empty result says whether it is destroyed or just not loaded.
Entity find_entity(SceneState& scene, Id id);

/// Constructs the instances of up to `limit` of the objects that are waiting for one.
Status construct_waiting(SceneState& scene, std::size_t limit);

Status wake_object(SceneState& scene, std::uint32_t index);
Status destroy_family(SceneState& scene, std::uint32_t root);

/// Frees the slots of a family of spawned objects, none of which has an instance.
void remove_spawned(SceneState& scene, std::uint32_t root);

/// Carries out the spawns, wakings and destructions that have waited for the pass to end.
void do_deferred(SceneState& scene);

/// The same as Pass, but inline, for the runtime's own use.
class InnerPass {
 public:
  explicit InnerPass(SceneState& scene) : scene_(scene) { ++scene.pass_depth; }
  InnerPass(const InnerPass&) = delete;
  InnerPass& operator=(const InnerPass&) = delete;
  ~InnerPass() { end(scene_); }

  static void end(SceneState& scene) {
    if (scene.pass_depth == 1 && !scene.deferred.empty()) {
      do_deferred(scene);
    }
    --scene.pass_depth;
  }

 private:
  SceneState& scene_;
};

}  // namespace worldbake::detail
