#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/baked/baked_folder.hpp"
#include "cli/printing/summary.hpp"
#include "formats/saves/scene_figures.hpp"

namespace worldbake::cli {

/// The worst case of one level, with the resident level and the loader itself.
struct LevelBudget {
  std::string name;
  bool is_airlock = false;
  std::uint64_t peak_bytes = 0;
  std::optional<detail::Point> at;
  std::vector<std::string> chunks;  ///< The chunks that can be loaded at the worst place, sorted.
  Table parts;                      ///< They add up to `peak_bytes`.
  Table pools;
  Table layers;    ///< What each has at the worst place. A resource counts for each that uses it.
  Table contents;  ///< What can be in memory at the worst place, largest first and then by name.
  std::uint64_t placed_bytes = 0;  ///< The share of the part "pools" that is fixed places.

  /// These are the same for the GPU. The bytes include the rooms there for what loads on demand and
  /// for travellers.
  std::uint64_t gpu_bytes = 0;
  std::optional<detail::Point> gpu_at;
  Table gpu_contents;
};

struct WorldBudget {
  std::uint64_t peak_bytes = 0;
  std::uint64_t decoder_bytes = 0;  ///< The memory that each job after the first adds.
  detail::SceneFigures scene;
  std::vector<LevelBudget> levels;  ///< The levels are sorted by name.
};

WorldBudget read_budget(BakedFolder& folder);

/// The size of a buffer that is enough for this level with no air lock beside it.
std::uint64_t peak_bytes_of(const BakedFolder& folder, const detail::LevelRecord& level);

}  // namespace worldbake::cli
