#pragma once

// Gives objects their instances and takes them away, and tells the observer.
//
// A game's constructors, destructors and queries may spawn and destroy objects while the scene is
// walking its lists. So all such code runs inside a *pass*, during which those changes are only
// noted. They are carried out when the outermost pass ends. Such code may also move any object or
// change its parent, so it is only ever called for a set of slots, and never in a walk of a family.

#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Constructs the instances of up to `limit` of the objects that are waiting for one.
Status construct_waiting(SceneState& scene, std::size_t limit);

/// Tells the observer of the objects that have been added.
void announce_additions(SceneState& scene);

/// Why objects go with their chunks and levels at this moment.
inline ObjectEvent::Kind reason_for_leaving(const SceneState& scene) {
  return scene.is_detaching || scene.world.is_closing ? ObjectEvent::Kind::replaced
                                                      : ObjectEvent::Kind::unloaded;
}

/// Tells the observer that the objects in `scene.leaving` are going, and destroys their instances.
/// It returns whether any code of the game's ran.
bool dismiss(SceneState& scene, ObjectEvent::Kind reason);

/// Calls `choose()`, which fills `scene.leaving`, and dismisses those. The game's code can add to a
/// family as it goes, so this is repeated until none has run.
template <class Choose>
void dismiss_all(SceneState& scene, ObjectEvent::Kind reason, Choose choose) {
  do {
    choose();
  } while (dismiss(scene, reason));
}

Status set_dormant(SceneState& scene, std::uint32_t index, bool is_dormant);

/// Carries out the spawns, wakings and destructions that have waited for the pass to end.
[[gnu::noinline]] void do_deferred(SceneState& scene);

/// The same as Pass, but inline, for the runtime's own use.
class InnerPass {
 public:
  explicit InnerPass(SceneState& scene) : scene_(scene) { ++scene.pass_depth; }
  InnerPass(const InnerPass&) = delete;
  InnerPass& operator=(const InnerPass&) = delete;
  ~InnerPass() { end(scene_); }

  static void end(SceneState& scene) {
    if (scene.pass_depth == 1 && !(scene.deferred.empty() && scene.condemned.empty())) {
      do_deferred(scene);
    }
    --scene.pass_depth;
  }

 private:
  SceneState& scene_;
};

}  // namespace worldbake::detail
