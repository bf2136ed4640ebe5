#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/baked/baked_folder.hpp"
#include "cli/printing/summary.hpp"

namespace worldbake::cli {

/// The worst case of one level, with the resident level and the loader itself.
struct LevelBudget {
  std::string name;
  bool is_airlock = false;
  std::uint64_t peak_bytes = 0;
  std::optional<detail::Point> at;
  std::vector<std::string> chunks;  ///< Those that can be loaded there, sorted.
  Table parts;                      ///< They add up to `peak_bytes`.
  Table pools;
  Table contents;  ///< What can be in memory there, largest first and then by name.
};

struct WorldBudget {
  std::uint64_t peak_bytes = 0;
  std::uint64_t decoder_bytes = 0;  ///< What each job that runs beside the first adds.
  std::vector<LevelBudget> levels;  ///< By name.
};

WorldBudget read_budget(BakedFolder& folder);

/// The buffer that is enough for this level with no air lock beside it.
std::uint64_t peak_bytes_of(const BakedFolder& folder, const detail::LevelRecord& level);

}  // namespace worldbake::cli
