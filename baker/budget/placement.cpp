#include "baker/budget/placement.hpp"

#include <algorithm>
#include <functional>

namespace worldbake::baker {
namespace {

/// These limit the memory for the lists of neighbours and of zones.
constexpr std::uint64_t most_neighbours = 32'000'000;
constexpr std::uint64_t most_uses = 32'000'000;

/// One placement may take a fixed number of steps, and some more for each zone that uses a block.
constexpr std::uint64_t most_placing_steps = 50'000'000;
constexpr std::uint64_t most_steps_per_use = 600;

/// Other orders are tried only while all placements together have taken fewer steps than this.
constexpr std::uint64_t most_improving_steps = 40'000'000;
constexpr int most_orders = 200;

/// A block that has ended within this share of the top goes this much earlier the next time.
constexpr double near_the_top = 0.05;
constexpr double promotion = 1.3;

}  // namespace

Placer::Placer(Demand& demand, std::span<const StreamedBlock> blocks)
    : blocks_(blocks),
      zones_of_block_(blocks.size()),
      zone_seen_(demand.zones().size()),
      block_seen_(blocks.size()) {
  if (find_zones(demand)) {
    neighbours_ = find_neighbours(demand.zones(), most_neighbours);
  }
}

bool Placer::find_zones(Demand& demand) {
  Lists blocks_of_chunk(demand.directory().chunks.size());
  Lists blocks_of_resource(demand.directory().resources.size());
  for (std::uint32_t block = 0; block < blocks_.size(); ++block) {
    (blocks_[block].is_page ? blocks_of_chunk : blocks_of_resource)[blocks_[block].owner].push_back(
        block);
  }
  std::uint64_t uses = 0;
  for (std::uint32_t zone = 0; zone < demand.zones().size() && uses <= most_uses; ++zone) {
    const auto add = [&](std::span<const std::uint32_t> owners, const Lists& blocks_of) {
      for (const std::uint32_t owner : owners) {
        uses += std::max<std::size_t>(1, blocks_of[owner].size());
        for (const std::uint32_t block : blocks_of[owner]) {
          zones_of_block_[block].push_back(zone);
        }
      }
    };
    const LoadSet& loaded = demand.of_zones({&zone, 1});
    add(loaded.chunks, blocks_of_chunk);
    add(loaded.resources, blocks_of_resource);
  }
  most_steps_ = most_placing_steps + most_steps_per_use * uses;
  return uses <= most_uses;
}

void Placer::find_obstacles(std::uint32_t block, const Placement& placement) {
  obstacles_.clear();
  ++search_;
  for (const std::uint32_t zone : zones_of_block_[block]) {
    steps_ += (*neighbours_)[zone].size();
    for (const std::uint32_t neighbour : (*neighbours_)[zone]) {
      if (std::exchange(zone_seen_[neighbour], search_) == search_) {
        continue;
      }
      steps_ += placed_in_zone_[neighbour].size();
      for (const std::uint32_t other : placed_in_zone_[neighbour]) {
        if (std::exchange(block_seen_[other], search_) != search_) {
          const std::uint64_t start = placement.offsets[other];
          obstacles_.emplace_back(start, start + blocks_[other].size);
        }
      }
    }
  }
  std::ranges::sort(obstacles_);
}

std::optional<Placement> Placer::place(std::span<const std::uint32_t> order) {
  if (!neighbours_) {
    return std::nullopt;
  }
  Placement placement{std::vector(blocks_.size(), detail::no_place)};
  for (const std::uint32_t block : order) {
    if (zones_of_block_[block].empty()) {
      placement.offsets[block] = placement.size;
      placement.size += blocks_[block].size;
    }
  }
  const std::uint64_t floor = placement.size;
  const std::uint64_t last_step = steps_ + most_steps_;
  placed_in_zone_.assign(zone_seen_.size(), {});
  for (const std::uint32_t block : order) {
    if (zones_of_block_[block].empty()) {
      continue;
    }
    find_obstacles(block, placement);
    std::uint64_t offset = floor;
    for (const auto& [start, end] : obstacles_) {
      offset = start < offset + blocks_[block].size ? std::max(offset, end) : offset;
    }
    placement.offsets[block] = offset;
    placement.size = std::max(placement.size, offset + blocks_[block].size);
    for (const std::uint32_t zone : zones_of_block_[block]) {
      placed_in_zone_[zone].push_back(block);
    }
    if (steps_ > last_step) {
      neighbours_.reset();
      return std::nullopt;
    }
  }
  return placement;
}

// The blocks that end up on top are those that found no gap, so they are given an earlier turn.
Placement Placer::improve(std::vector<std::uint32_t> order, Placement first, std::uint64_t goal) {
  std::vector<double> urgency;
  for (const StreamedBlock& block : blocks_) {
    urgency.push_back(static_cast<double>(block.size));
  }
  Placement best = first;
  std::optional<Placement> last = std::move(first);
  for (int round = 0;
       last && best.size > goal && round < most_orders && steps_ < most_improving_steps; ++round) {
    const double top = (1 - near_the_top) * static_cast<double>(last->size);
    for (const std::uint32_t block : order) {
      const auto end = static_cast<double>(last->offsets[block] + blocks_[block].size);
      urgency[block] *= end > top ? promotion : 1;
    }
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::uint32_t block) { return urgency[block]; });
    last = place(order);
    if (last && last->size < best.size) {
      best = *last;
    }
  }
  return best;
}

}  // namespace worldbake::baker
