#include "formats/saves/home_index.hpp"

#include <algorithm>
#include <tuple>

#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

/// Hashes never crowd this much. Giving up keeps a hand-made file from taking quadratic time.
constexpr unsigned longest_probe = 4096;

/// The last of some records that starts at or before an entry.
template <class Record>
std::uint32_t holder_of(std::span<const Record> records, std::uint32_t entry) {
  const auto is_past = [&](std::size_t index) { return records[index].first_entry > entry; };
  return static_cast<std::uint32_t>(first_where(records.size(), is_past) - 1);
}

}  // namespace

HomeIndex::HomeIndex(const SaveRules& rules, std::span<std::uint32_t> table)
    : rules_(&rules), table_(table) {
  std::ranges::fill(table, no_index);
  for (std::uint32_t entry = 0; entry < rules.named_ids.size(); ++entry) {
    std::size_t slot = first_slot_of(rules.named_ids[entry]);
    for (unsigned step = 0; table[slot] != no_index && step < longest_probe; ++step) {
      slot = after(slot);
    }
    table[slot] = entry;
  }
}

std::uint32_t HomeIndex::find(Id id) const {
  std::size_t slot = first_slot_of(id.value);
  while (table_[slot] != no_index && rules_->named_ids[table_[slot]] != id.value) {
    slot = after(slot);
  }
  return table_[slot];
}

std::uint32_t HomeIndex::home_of(std::uint32_t entry) const {
  return holder_of(rules_->homes, entry);
}

std::uint32_t HomeIndex::type_of(std::uint32_t entry) const {
  return rules_->named_types[holder_of(rules_->named_types, entry)].type;
}

Range HomeIndex::entries_of(std::uint32_t home) const {
  const std::span homes = rules_->homes;
  const std::size_t end =
      home + 1 < homes.size() ? homes[home + 1].first_entry : rules_->named_ids.size();
  return {homes[home].first_entry, static_cast<std::uint32_t>(end) - homes[home].first_entry};
}

std::uint32_t HomeIndex::find_home(std::uint32_t level, bool is_prefab, std::uint64_t key) const {
  const HomeRecord* found =
      find_sorted(rules_->homes, std::tuple(level, is_prefab, key), [](const HomeRecord& home) {
        const bool holds_prefab = home.is_prefab != 0;
        return std::tuple(home.level, holds_prefab, holds_prefab ? home.name : home.unit);
      });
  return found != nullptr ? static_cast<std::uint32_t>(found - rules_->homes.data()) : no_index;
}

std::uint32_t HomeIndex::find_chunk(std::uint32_t level, std::uint32_t chunk) const {
  return find_home(level, false, chunk);
}

std::uint32_t HomeIndex::find_prefab(std::uint32_t level, Id prefab) const {
  std::uint32_t home = find_home(level, true, prefab.value);
  const std::uint32_t end = rules_->homes.empty() ? 0 : rules_->homes.back().level + 1;
  for (std::uint32_t other = 0; home == no_index && other < end; ++other) {
    home = find_home(other, true, prefab.value);
  }
  return home;
}

}  // namespace worldbake::detail
