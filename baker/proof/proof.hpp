#pragma once

// The memory proof. `budget/` has the search for a level's worst case; this applies the search to a
// level's tables, and compares the whole world with its budgets. docs/streaming.md says why
// the bound holds.

#include <cstdint>
#include <span>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/budget/demand.hpp"
#include "baker/directory/level_tables.hpp"
#include "baker/model/sections/settings.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker {

/// Sizes the rooms for what loads on demand, in the buffer and on the GPU, and reports whatever
/// could never fit in them. If the room in the buffer holds everything at once, each block gets a
/// place.
void size_on_demand_rooms(std::span<LevelTables> levels, const Settings& settings,
                          detail::WorldExtras& extras, Diagnostics& diagnostics);

/// Fills in the members of `extras` that size the room for travellers, and gives the resources that
/// they may take with them.
ResourceSet size_traveller_room(const Model& model, const StoredParts& parts,
                                std::span<const LevelTables> levels, detail::SceneExtras& extras);

/// Lays a level's memory out for its worst case, and bounds its bytes on the GPU and the numbers of
/// objects that it can have loaded. It also gives the warnings below.
void prove_level(LevelTables& tables, const Settings& settings, std::uint64_t on_demand_bytes,
                 Diagnostics& diagnostics);

/// Fills in those of a world's extras that follow from its proven levels.
void add_up_levels(std::span<const LevelTables> levels, const Settings& settings,
                   detail::WorldExtras& extras);

/// Warns if the hard refs of one chunk, or of the chunks that are not streamed, lead to much of a
/// level.
void warn_of_dragging_refs(const LevelTables& level, Demand& demand, Diagnostics& diagnostics);

/// Warns of each layer whose chunks are many and mostly tiny, and likewise of the declared chunks.
void warn_of_tiny_chunks(const LevelTables& level, Diagnostics& diagnostics);

/// The memory that a baked world asks of a game.
struct MemoryNeeds {
  std::uint64_t loader_bytes = 0;
  std::uint64_t shared_bytes = 0;  ///< The part of that which shared values take.
  std::uint64_t objects_bytes = 0;
  detail::WorldExtras extras;
  detail::SceneExtras scene;
};

/// If a world needs more than `settings.budget` or `gpu_budget`, this reports where, by how much,
/// and what is largest there. The resident level must be the first of the levels.
void report_if_over_budget(const Settings& settings, const MemoryNeeds& needs,
                           std::span<const LevelTables> levels, Diagnostics& diagnostics);

}  // namespace worldbake::baker
