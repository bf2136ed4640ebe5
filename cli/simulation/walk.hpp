#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "cli/baked/baked_folder.hpp"
#include "cli/simulation/route.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::cli {

/// The simulated game runs this many frames a second.
inline constexpr double frame_rate = 60;

struct WalkOptions {
  std::uint64_t read_rate = 0;  ///< The rate is in bytes a second.
  bool all_layers = false;
  std::vector<std::string> watched;  ///< The chunks to report on in `Walk::wanted`.
};

struct WalkEvent {
  double time = 0;
  bool is_load = true;
  std::string chunk;
};

struct WalkFailure {
  std::string chunk;
  Status status;
};

/// What happened to one level's chunks.
struct Walk {
  std::vector<WalkEvent> events;
  std::vector<WalkFailure> failures;
  std::vector<std::string> loaded;  ///< The chunks that are loaded at the end, sorted.
  std::set<std::string> wanted;     ///< The watched chunks that were ever seen on their way.
  Usage pools;
  std::uint64_t bytes_read = 0;  ///< The bytes that were read after the walk started.
};

/// Loads a level at the start of a route, in a buffer of just the required size, and follows the
/// route with the loader that games link. Only reading takes time.
Walk walk(BakedFolder& folder, const BakedLevel& level, const Route& route,
          const WalkOptions& options);

}  // namespace worldbake::cli
