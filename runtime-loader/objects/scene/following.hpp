#pragma once

// Keeps the actors that are loaded in step with the sources.
//
// A *review* parks the families that are no longer wanted, and brings back those that are, nearest
// first. One whose chunk or prefab is loaded comes back at once. Any other is a *traveller*: a job
// fetches a copy of it, its resources load, and then it comes back. Where room is short, what is
// further away makes way for what is nearer.

#include <optional>

#include "runtime-loader/objects/scene/growing.hpp"

namespace worldbake::detail {

/// No family that a game can make is as deep as this, but the carriers of a hand-made save can form
/// a cycle.
inline constexpr unsigned most_carriers = 1024;

/// Only a review that `may_fetch` orders anything from a file.
void review(SceneState& scene, bool may_fetch);

void park_unwanted(SceneState& scene);

/// The loaded pages that have a parked object, if there are any.
std::optional<Seed> find_seed(const SceneState& scene, const Parked& record);

/// Brings a parked object back as its chunk arrives, if it is wanted and there is room.
void bring_back_at_home(SceneState& scene, Id id);

/// Moves a family whose pages are about to go onto a copy of them, if there is room. Making room
/// runs the game's code.
void take_along(SceneState& scene, std::uint32_t root, float distance);

}  // namespace worldbake::detail
