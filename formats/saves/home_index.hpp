#pragma once

#include <cstdint>
#include <span>

#include "formats/saves/save_rules.hpp"

namespace worldbake::detail {

/// Finds any named object of a world by its id, whether or not it is loaded. An *entry* is an index
/// into `SaveRules::named_ids`. A bake of format version 1 has no entries.
class HomeIndex {
 public:
  HomeIndex() = default;

  /// Fills `table`, which has `plan::index_slots` elements and must outlive the index.
  HomeIndex(const SaveRules& rules, std::span<std::uint32_t> table);

  /// Gives `no_index` if the world has no such object.
  std::uint32_t find(Id id) const;

  /// The index in `SaveRules::homes` of the chunk that an entry was baked into.
  std::uint32_t home_of(std::uint32_t entry) const;
  std::uint32_t type_of(std::uint32_t entry) const;
  Range entries_of(std::uint32_t home) const;

  /// These give an index in `SaveRules::homes`, or `no_index`. A chunk with no named object has no
  /// home. A prefab is looked for in `level`, then in the resident level, and then in any other.
  std::uint32_t find_chunk(std::uint32_t level, std::uint32_t chunk) const;
  std::uint32_t find_prefab(std::uint32_t level, Id prefab) const;

 private:
  std::size_t first_slot_of(std::uint64_t id) const {
    return static_cast<std::size_t>(((id >> 32U) * table_.size()) >> 32U);
  }

  std::size_t after(std::size_t slot) const { return slot + 1 < table_.size() ? slot + 1 : 0; }
  std::uint32_t find_home(std::uint32_t level, bool is_prefab, std::uint64_t key) const;

  const SaveRules* rules_ = nullptr;
  std::span<std::uint32_t> table_;
};

}  // namespace worldbake::detail
