#include <algorithm>
#include <tuple>

#include "formats/streaming/cycle_ranks.hpp"
#include "runtime-loader/overlays/levels/level_merge.hpp"

namespace worldbake::detail {
namespace {

enum class UnitSort : std::uint8_t { chunk, prefab, request };

/// Units are in this order in a directory, and shares that have equal keys are one unit.
auto key_of_unit(const LevelMerge& level, UnitShare each) {
  const Directory& directory = level.shares[each.share].directory();
  if (directory.is_chunk(each.unit)) {
    return std::tuple(UnitSort::chunk, directory.name_of(each.unit), std::uint64_t{0});
  }
  return std::tuple(directory.is_request(each.unit) ? UnitSort::request : UnitSort::prefab,
                    std::string_view(), directory.unit(each.unit).key);
}

/// A prefab has only the first share's pages, since the others are copies of it.
bool add_unit(LevelMerge& level, Range shares) {
  const std::span<const UnitShare> all = shares.of(level.unit_shares.items());
  const UnitSort sort = std::get<UnitSort>(key_of_unit(level, all.front()));
  ChunkRecord record = level.record_of(all.front());
  const std::string_view name = record.name.of(level.shares[all.front().share].directory().text);
  record.name = level.text.append(name);
  record.bounds = no_index;
  for (const UnitShare each : all) {
    const ChunkRecord& own = level.record_of(each);
    if (sort == UnitSort::chunk &&
        (own.is_streamed != record.is_streamed || own.is_on_demand != record.is_on_demand)) {
      return level.refuse(each.share, "chunk", name, "loads in another way than it was baked for");
    }
    record.loads_with_level |= sort != UnitSort::request ? own.loads_with_level : 0;
    level.shares[each.share].units[each.unit] = level.units.size();
  }
  level.units.add({record, {shares.first, sort == UnitSort::prefab ? 1 : shares.count}});
  level.chunk_count += sort == UnitSort::chunk ? 1 : 0;
  level.prefab_count += sort == UnitSort::prefab ? 1 : 0;
  return true;
}

struct UnitEdge {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
};

class DependencyMerger {
 public:
  explicit DependencyMerger(LevelMerge& level) : level_(level), units_(level.units.items()) {}

  bool run() {
    add_edges_of_shares();
    if (!add_edges_between_shares()) {
      return false;
    }
    edges_.sort([](UnitEdge edge) { return std::pair(edge.from, edge.to); });
    edges_.drop_repeats([](UnitEdge edge) { return std::pair(edge.from, edge.to); });
    return spread() && list_and_rank();
  }

 private:
  void add_edge(std::uint32_t from, std::uint32_t to, std::uint32_t wanter) {
    if (from != to) {
      edges_.add({from, to});
      units_[to].add_wanter(wanter);
    }
  }

  void add_edges_of_shares() {
    for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
      for (const UnitShare each : level_.shares_of(units_[unit])) {
        const LevelShare& share = level_.shares[each.share];
        for (const std::uint32_t needed : share.directory().dependencies_of(each.unit)) {
          add_edge(unit, share.units[needed], each.share);
        }
      }
    }
  }

  std::uint32_t number_of(const PartUnit& unit) const {
    const auto share = std::ranges::find(level_.shares, unit.part, &LevelShare::part);
    return share != level_.shares.end() && unit.unit < share->units.size() ? share->units[unit.unit]
                                                                           : no_index;
  }

  bool add_edges_between_shares() {
    const auto level_of = [](const PlacedHardRef& ref) { return ref.holder.level; };
    for (const PlacedHardRef& ref : all_with(level_.merge.hard_refs, level_.number, level_of)) {
      const std::uint32_t from = level_.is_for_travellers() ? no_index : number_of(ref.holder);
      const std::uint32_t to = number_of(ref.target);
      if (from == no_index || to == no_index || units_[to].record.is_streamed == 0) {
        continue;
      }
      if (units_[to].record.is_on_demand > units_[from].record.is_on_demand) {
        return level_.merge.refuse(ref.overlay,
                                   {"it has a hard ref into the chunk '",
                                    units_[to].record.name.of(text_of(level_.text.bytes())),
                                    "', which loads on demand now"});
      }
      add_edge(from, to, MergedUnit::several);
    }
    return level_.merge.is_going();
  }

  std::span<const UnitEdge> edges_from(std::uint32_t unit) const {
    return all_with(edges_.items(), unit, [](UnitEdge edge) { return edge.from; });
  }

  /// What wants a unit, or loads it with the level, does so for its dependencies too. Each unit has
  /// news three times at most.
  bool spread() {
    Table<std::uint32_t> pending(level_.memory);
    for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
      pending.add(unit);
    }
    for (std::uint32_t next = 0; next < pending.size(); ++next) {
      MergedUnit& unit = units_[pending[next]];
      unit.record.is_on_demand = unit.record.loads_with_level != 0 ? 0 : unit.record.is_on_demand;
      for (const UnitEdge edge : edges_from(pending[next])) {
        ChunkRecord& needed = units_[edge.to].record;
        const bool is_newly_fixed =
            unit.record.loads_with_level != 0 && needed.loads_with_level == 0;
        needed.loads_with_level |= unit.record.loads_with_level;
        if (units_[edge.to].add_wanter(unit.wanted_by) || is_newly_fixed) {
          pending.add(edge.to);
        }
      }
    }
    return level_.merge.is_going();
  }

  // A prefab that loads with its level is never published, so nothing may wait for it.
  bool list_and_rank() {
    for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
      const std::uint32_t first = level_.dependencies.size();
      for (const UnitEdge edge : edges_from(unit)) {
        if (edge.to < level_.chunk_count || units_[edge.to].record.loads_with_level == 0) {
          level_.dependencies.add(edge.to);
        }
      }
      units_[unit].dependencies = level_.dependencies.since(first);
    }
    std::span<RankedNode> nodes;
    if (!level_.memory.make(nodes, units_.size())) {
      return false;
    }
    rank_cycles(nodes, [&](std::uint32_t unit) {
      return units_[unit].dependencies.of(level_.dependencies.items());
    });
    for (std::uint32_t unit = 0; unit < units_.size(); ++unit) {
      units_[unit].record.rank = nodes[unit].rank;
    }
    return true;
  }

  LevelMerge& level_;
  std::span<MergedUnit> units_;
  Table<UnitEdge> edges_{level_.memory};
};

}  // namespace

bool merge_units(LevelMerge& level) {
  for (std::uint32_t number = 0; number < level.shares.size(); ++number) {
    LevelShare& share = level.shares[number];
    const Directory& directory = share.directory();
    if (!level.memory.make(share.units, directory.chunks.size() + directory.prefabs.size() +
                                            directory.requests.size())) {
      return false;
    }
    for (std::uint32_t unit = 0; unit < share.units.size(); ++unit) {
      level.unit_shares.add({number, unit});
    }
  }
  level.unit_shares.sort(
      [&](UnitShare each) { return std::tuple(key_of_unit(level, each), each.share, each.unit); });
  for (Range same; same.first < level.unit_shares.size(); same = {same.end(), 0}) {
    const auto key = key_of_unit(level, level.unit_shares[same.first]);
    while (same.end() < level.unit_shares.size() &&
           key_of_unit(level, level.unit_shares[same.end()]) == key) {
      ++same.count;
    }
    if (!add_unit(level, same)) {
      return false;
    }
  }
  return level.merge.is_going();
}

bool merge_dependencies(LevelMerge& level) {
  return DependencyMerger(level).run();
}

}  // namespace worldbake::detail
