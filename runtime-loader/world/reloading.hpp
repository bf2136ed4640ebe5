#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "runtime-loader/world/world_state.hpp"

namespace worldbake::detail {

/// Moves a world on to the bake that its files now hold. The steps are called in order; a scene
/// does its own part between them.
class Reloading {
 public:
  Reloading(WorldState& world, const Listener& listener) : world_(world), listener_(listener) {}

  /// Reads and checks the new manifest in `scratch`, where it must stay. The world is not changed,
  /// except that it no longer counts this bake as new.
  Status prepare(Stack& scratch);

  const Head& head() const { return head_; }
  const Manifest& manifest() const { return manifest_; }

  /// Unloads everything, and takes up the new manifest.
  void switch_over();

  /// Loads what was loaded before, and gives the first failure.
  Status load_again();

 private:
  static constexpr std::size_t most_sources = 64;
  static constexpr std::size_t most_switched = 1024;

  /// The room that the names of the chunks will take which go with no listener to hear of it.
  std::uint64_t untold_departure_bytes() const;

  /// Notes what is wanted by the hashes of its names, which mean the same in any bake.
  bool take_notes();
  Status load_level(Id name);
  void restore_wishes(LoadedLevel& level);

  WorldState& world_;
  const Listener& listener_;
  Head head_;
  Manifest manifest_;

  std::array<Id, 2> levels_{};
  bool is_in_airlock_ = false;
  std::array<Source, most_sources> sources_{};
  std::array<Id, most_sources> held_chunks_{};
  std::array<Id, most_switched> switched_{};  ///< The layers that are not as they started.
  std::array<bool, most_switched> is_on_{};   ///< Whether each of those layers is on.
  std::size_t switched_count_ = 0;
};

inline Status scratch_is_too_small() {
  return Status(Code::out_of_memory, "the scratch memory for reloading");
}

}  // namespace worldbake::detail
