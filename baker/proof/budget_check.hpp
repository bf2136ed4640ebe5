#pragma once

#include <cstdint>
#include <span>

#include "baker/directory/level_tables.hpp"
#include "baker/model/sections/settings.hpp"

namespace worldbake::baker {

/// What a baked world asks of a game.
struct MemoryNeeds {
  std::uint64_t loader_bytes = 0;
  std::uint64_t objects_bytes = 0;
};

/// If a world needs more than `settings.budget`, reports where, by how much, and what is largest
/// there. The resident level is the first.
void check_budget(const Settings& settings, const MemoryNeeds& needs,
                  std::span<const LevelTables> levels, Diagnostics& diagnostics);

}  // namespace worldbake::baker
