#pragma once

// The memory proof. `budget/` has the search for a level's worst case; this applies the search to a
// level's tables, and compares the whole world with `settings.budget`. docs/streaming.md says why
// the bound holds.

#include <cstdint>
#include <span>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/budget/demand.hpp"
#include "baker/directory/level_tables.hpp"
#include "baker/model/sections/settings.hpp"

namespace worldbake::baker {

/// Sizes a level's pools for its worst case, and bounds the numbers of objects that it can have
/// loaded. It also gives the warnings below.
void prove_level(LevelTables& tables, const Settings& settings, Diagnostics& diagnostics);

/// Warns if the hard refs of one chunk, or of the chunks that are not streamed, lead to much of a
/// level.
void warn_of_dragging_refs(const LevelTables& level, Demand& demand, Diagnostics& diagnostics);

/// Warns of each layer whose chunks are many and mostly tiny, and likewise of the declared chunks.
void warn_of_tiny_chunks(const LevelTables& level, Diagnostics& diagnostics);

/// The memory that a baked world asks of a game.
struct MemoryNeeds {
  std::uint64_t loader_bytes = 0;
  std::uint64_t objects_bytes = 0;
};

/// If a world needs more than `settings.budget`, this reports where, by how much, and what is
/// largest there. The resident level must be the first of the levels.
void report_if_over_budget(const Settings& settings, const MemoryNeeds& needs,
                           std::span<const LevelTables> levels, Diagnostics& diagnostics);

}  // namespace worldbake::baker
