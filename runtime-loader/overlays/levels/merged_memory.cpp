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
    const bool fits = proven.share != no_index && block <= plan::streamed_block(proven.size);
    if (stay == Stay::on_demand) {
      on_demand_bytes_ += fits ? 0 : block;
    } else if (stay == Stay::streamed) {
      std::uint64_t& place = level_.places[slot] = fits ? proven_place(proven) : no_place;
      if (place == no_place) {
        place = std::exchange(place_bytes_, place_bytes_ + block);
        ++extras_.most_placed;
      }
    }
  }

  /// A size alone would lead to another share's pool, so the place names the pool.
  std::uint64_t proven_place(const ProvenSlot& proven) const {
    const LevelShare& share = level_.shares[proven.share];
    if (proven.place != no_place) {
      return proven.place < first_pool_place ? share.first_place + proven.place : no_place;
    }
    const std::span<const PoolRecord> pools = share.directory().pools;
    const auto pool = std::ranges::find_if(
        pools, [&](const PoolRecord& each) { return each.block_size >= proven.size; });
    return pool != pools.end() ? first_pool_place + share.first_pool +
                                     static_cast<std::uint64_t>(pool - pools.begin())
                               : no_place;
  }

  LevelMerge& level_;
  LevelRecord& record_;
  LevelExtras& extras_;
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
