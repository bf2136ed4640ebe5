#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/proof/proof.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t fewest_dragged = 8;
// A warning needs one in this many of the level's streamed chunks to be dragged in.
constexpr std::size_t dragged_share = 4;
constexpr std::uint64_t most_steps = 20'000'000;
constexpr std::size_t fewest_in_a_swarm = 200;
constexpr std::uint64_t tiny_bytes = 1024;

/// For each chunk, an upper bound on the number of chunks that its hard refs lead to.
std::vector<std::size_t> estimate_reach(const detail::Directory& directory) {
  std::multimap<std::uint32_t, std::uint32_t> by_rank;
  for (std::uint32_t chunk = 0; chunk < directory.chunks.size(); ++chunk) {
    if (streams(directory.chunks[chunk]) && !directory.dependencies_of(chunk).empty()) {
      by_rank.emplace(directory.chunks[chunk].rank, chunk);
    }
  }
  std::vector<std::size_t> of_rank(directory.unit_count());
  for (const auto& [rank, chunk] : by_rank) {
    for (const std::uint32_t needed : directory.dependencies_of(chunk)) {
      const std::uint32_t below = directory.unit(needed).rank;
      const std::size_t more = 1 + (below != rank ? of_rank[below] : 0);
      of_rank[rank] = std::min(of_rank[rank] + more, directory.chunks.size());
    }
  }
  std::vector<std::size_t> reach;
  for (const detail::ChunkRecord& chunk : directory.chunks) {
    reach.push_back(of_rank[chunk.rank]);
  }
  return reach;
}

/// Finds the chunk whose hard refs lead to the most other chunks, and how many they are. The search
/// is limited, so it may miss the very worst.
std::pair<const Chunk*, std::size_t> worst_dragger(const LevelTables& level, Demand& demand,
                                                   std::size_t threshold) {
  const std::vector<std::size_t> reach = estimate_reach(demand.directory());
  std::vector<std::uint32_t> suspects;
  for (std::uint32_t chunk = 0; chunk < reach.size(); ++chunk) {
    if (reach[chunk] >= threshold) {
      suspects.push_back(chunk);
    }
  }
  std::ranges::stable_sort(suspects, std::greater(),
                           [&](std::uint32_t chunk) { return reach[chunk]; });
  std::pair<const Chunk*, std::size_t> worst{nullptr, 0};
  const std::uint64_t last_step = demand.steps() + most_steps;
  for (const std::uint32_t chunk : suspects) {
    if (reach[chunk] > worst.second && demand.steps() < last_step) {
      const std::size_t count = std::max<std::size_t>(demand.of_chunk(chunk).chunks.size(), 1) - 1;
      worst = count > worst.second ? std::pair(level.chunk_sources[chunk], count) : worst;
    }
  }
  return worst;
}

/// Where a chunk's first hard ref into a streamed chunk is written.
Location first_hard_ref(const Chunk& chunk) {
  const auto place_of = [](const auto& entry) { return entry.second.place; };
  return place_of(*std::ranges::min_element(chunk.dependencies, std::less(), place_of));
}

}  // namespace

void warn_of_dragging_refs(const LevelTables& level, Demand& demand, Diagnostics& diagnostics) {
  const auto streamed =
      static_cast<std::size_t>(std::ranges::count_if(level.chunk_sources, [](const Chunk* chunk) {
        return chunk->is_streamed && !chunk->is_on_demand;
      }));
  const std::size_t threshold = std::max(fewest_dragged, streamed / dragged_share);
  const auto warn = [&](const Chunk& owner, std::size_t count, const std::string& whenever) {
    diagnostics.warning(
        Warning::dragged_chunks, first_hard_ref(owner),
        fmt::format("hard refs, starting with this one, keep {} of the {} of the level {} loaded "
                    "whenever {} is; make some of them soft",
                    counted(count, ""), counted(streamed, "streamed chunk"),
                    quote(level.level->name.name), whenever));
  };
  if (const auto [owner, count] = worst_dragger(level, demand, threshold); count >= threshold) {
    warn(*owner, count, "the chunk " + quote(owner->name));
  }

  const auto pinned =
      static_cast<std::size_t>(std::ranges::count_if(level.chunk_sources, [](const Chunk* chunk) {
        return chunk->is_streamed && chunk->loads_with_level;
      }));
  std::vector<const Chunk*> owners = level.chunk_sources;
  owners.insert(owners.end(), level.prefab_sources.begin(), level.prefab_sources.end());
  const auto owner = std::ranges::find_if(owners, [](const Chunk* chunk) {
    return !chunk->is_streamed && !chunk->is_on_demand && !chunk->dependencies.empty();
  });
  if (pinned >= threshold) {
    warn(**owner, pinned, "the level");
  }
}

void warn_of_tiny_chunks(const LevelTables& level, Diagnostics& diagnostics) {
  const detail::Directory directory = level.directory();
  std::vector<std::uint32_t> users(directory.resources.size());
  for (std::uint32_t chunk = 0; chunk < directory.chunks.size(); ++chunk) {
    std::ranges::for_each(directory.resources_of(chunk),
                          [&](std::uint32_t used) { ++users[used]; });
  }
  struct Tally {
    std::size_t chunks = 0;
    std::vector<const Chunk*> tiny;
  };
  std::map<const Layer*, Tally> tallies;
  for (std::uint32_t chunk = 0; chunk < directory.chunks.size(); ++chunk) {
    std::uint64_t bytes = directory.memory_bytes(directory.chunks[chunk]);
    for (const std::uint32_t used : directory.resources_of(chunk)) {
      bytes += directory.resources[used].blob.memory_size / users[used];
    }
    Tally& tally = tallies[level.chunk_sources[chunk]->layer];
    ++tally.chunks;
    if (bytes < tiny_bytes) {
      tally.tiny.push_back(level.chunk_sources[chunk]);
    }
  }
  for (const auto& [layer, tally] : tallies) {
    if (tally.tiny.size() >= fewest_in_a_swarm && 4 * tally.tiny.size() >= 3 * tally.chunks) {
      diagnostics.warning(
          Warning::tiny_chunks, tally.tiny.front()->place,
          fmt::format("the {} {} has {} of under {}, and each costs a file and a read; {}",
                      layer != nullptr ? "layer" : "level",
                      quote(layer != nullptr ? layer->name.name : level.level->name.name),
                      counted(tally.tiny.size(), "tiny chunk"), readable_size(tiny_bytes),
                      layer != nullptr ? "raise its cell_size" : "merge some of them"));
    }
  }
}

}  // namespace worldbake::baker
