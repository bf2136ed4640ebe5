// Lays a merged level's memory out: each share's pools, then each share's places, and then a place
// for each page and resource that no proof covers.

#include <algorithm>

#include "runtime-loader/overlays/levels/level_merge.hpp"

namespace worldbake::detail {
namespace {

std::uint64_t fixed_gpu_bytes(std::span<const ResourceRecord> resources) {
  std::uint64_t bytes = 0;
  for (const ResourceRecord& each : resources) {
    bytes += each.home == ResourceHome::gpu && each.is_streamed == 0 ? each.blob.memory_size : 0;
  }
  return bytes;
}

/// More bytes at the end of a place whose page or resource has grown.
struct PlaceGap {
  std::uint64_t at = 0;
  std::uint64_t size = 0;
};

class MemoryMerger {
 public:
  explicit MemoryMerger(LevelMerge& level)
      : level_(level), record_(level.result.record), extras_(level.result.extras) {}

  bool run() {
    extras_ = {fixed_gpu_bytes(level_.resources.items())};
    record_.named_count = static_cast<std::uint32_t>(level_.unforeseen_ids);
    std::ranges::for_each(level_.shares, [&](LevelShare& share) { add_share(share); });
    if (!level_.memory.make(level_.places, align_up(level_.slots.size(), 2), Life::passing,
                            no_place)) {
      return false;
    }
    for (const MergedUnit& unit : level_.units) {
      for (std::uint32_t page = unit.record.pages.first; page < unit.record.pages.end(); ++page) {
        add_block(page, level_.pages[page].memory_size, stay_of(unit.record));
      }
    }
    for (std::uint32_t index = 0; index < level_.resources.size(); ++index) {
      add_resource(level_.pages.size() + index, level_.resources[index]);
    }
    open_gaps();
    record_.streamed_bytes = pool_bytes_ + place_bytes_;
    Surplus& surplus = level_.merge.surplus;
    if (level_.is_for_travellers()) {
      level_.places = {};
      surplus.travel_bytes = on_demand_bytes_;
      surplus.travel_gpu_bytes = on_demand_gpu_bytes_;
    } else {
      surplus.on_demand_bytes.add(record_.role, on_demand_bytes_);
      surplus.on_demand_gpu_bytes.add(record_.role, on_demand_gpu_bytes_);
    }
    return level_.merge.is_going();
  }

 private:
  void add_share(LevelShare& share) {
    std::uint64_t own_pools = 0;
    for (const PoolRecord& pool : share.directory().pools) {
      own_pools += pool.block_size * pool.block_count;
    }
    share.first_pool = level_.pools.append(share.directory().pools).first;
    share.first_place = place_bytes_;
    pool_bytes_ += own_pools;
    place_bytes_ +=
        plan::block(share.record.streamed_bytes - std::min(own_pools, share.record.streamed_bytes));
    record_.named_count += share.record.named_count;
    extras_.most_placed += share.extras.most_placed;
    extras_.gpu_bytes +=
        share.extras.gpu_bytes -
        std::min(share.extras.gpu_bytes, fixed_gpu_bytes(share.directory().resources));
  }

  /// How many of some bytes no proof has counted.
  std::uint64_t excess_of(std::uint32_t slot, std::uint64_t size) const {
    const ProvenSlot& proven = level_.slots[slot];
    return size - (proven.share != no_index ? std::min<std::uint64_t>(size, proven.size) : 0);
  }

  void add_resource(std::uint32_t slot, const ResourceRecord& resource) {
    if (resource.home == ResourceHome::buffer) {
      add_block(slot, resource.blob.memory_size, stay_of(resource));
    } else if (resource.home == ResourceHome::gpu && resource.is_streamed != 0) {
      (resource.is_on_demand != 0 ? on_demand_gpu_bytes_ : extras_.gpu_bytes) +=
          excess_of(slot, resource.blob.memory_size);
    }
  }

  void add_block(std::uint32_t slot, std::uint32_t size, Stay stay) {
    const ProvenSlot& proven = level_.slots[slot];
    const std::uint64_t block = plan::streamed_block(size);
    if (stay == Stay::on_demand) {
      const bool fits = proven.share != no_index && block <= plan::streamed_block(proven.size);
      on_demand_bytes_ += fits ? 0 : block;
    } else if (stay == Stay::streamed) {
      std::uint64_t& place = level_.places[slot] =
          proven.share != no_index ? keep_proven_place(proven, size) : no_place;
      if (place == no_place) {
        place = std::exchange(place_bytes_, place_bytes_ + block);
        ++extras_.most_placed;
      }
    }
  }

  /// Gives `no_place` if what has grown to `size` is too large for its pool. A size alone would
  /// lead to another share's pool, so the place names the pool.
  std::uint64_t keep_proven_place(const ProvenSlot& proven, std::uint32_t size) {
    const LevelShare& share = level_.shares[proven.share];
    if (proven.place < first_pool_place) {
      const std::uint64_t start = share.first_place + proven.place;
      const std::uint64_t room = plan::streamed_block(proven.size);
      if (plan::streamed_block(size) > room) {
        gaps_.add({start + room, plan::streamed_block(size) - room});
      }
      return start;
    }
    const std::span<const PoolRecord> pools = share.directory().pools;
    const auto pool = std::ranges::find_if(
        pools, [&](const PoolRecord& each) { return each.block_size >= proven.size; });
    const auto index = share.first_pool + static_cast<std::uint32_t>(pool - pools.begin());
    return pool != pools.end() && index < level_.pools.size() && widen(level_.pools[index], size)
               ? first_pool_place + index
               : no_place;
  }

  /// Makes a pool's blocks large enough, unless that takes more than one more block would.
  bool widen(PoolRecord& pool, std::uint32_t size) {
    const std::uint64_t block = std::max(pool.block_size, plan::streamed_block(size));
    const std::uint64_t more = (block - pool.block_size) * pool.block_count;
    if (more > block) {
      return false;
    }
    pool.block_size = block;
    pool_bytes_ += more;
    return true;
  }

  /// Moves each place up by all the gaps below it. No two places then overlap that did not before.
  void open_gaps() {
    gaps_.sort([](const PlaceGap& gap) { return gap.at; });
    std::uint64_t total = 0;
    for (PlaceGap& gap : gaps_) {
      gap.size = total += gap.size;
    }
    for (std::uint64_t& place : level_.places) {
      const std::size_t below = first_where(
          gaps_.size(), [&](std::size_t index) { return gaps_.items()[index].at > place; });
      place += place < first_pool_place && below != 0 ? gaps_.items()[below - 1].size : 0;
    }
    place_bytes_ += total;
  }

  LevelMerge& level_;
  LevelRecord& record_;
  LevelExtras& extras_;
  Table<PlaceGap> gaps_{level_.memory};
  std::uint64_t pool_bytes_ = 0;
  std::uint64_t place_bytes_ = 0;
  std::uint64_t on_demand_bytes_ = 0;
  std::uint64_t on_demand_gpu_bytes_ = 0;
};

}  // namespace

bool lay_out_merged_memory(LevelMerge& level) {
  return MemoryMerger(level).run();
}

}  // namespace worldbake::detail
