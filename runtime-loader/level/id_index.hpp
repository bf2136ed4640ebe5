#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "runtime-loader/memory/stack.hpp"
#include "worldbake/detail/group_cursor.hpp"
#include "worldbake/object.hpp"

namespace worldbake::detail {

/// A hash table from ids to the loaded objects that have them, of a fixed size.
class IdIndex {
 public:
  /// Makes room for `named_count` objects, in the pages that `pages` lists then or later.
  [[nodiscard]] bool set_up(Stack& stack, std::uint32_t named_count, PageList pages);

  /// Adds the objects that have an id in these pages. If they do not fit, it adds none and returns
  /// false.
  [[nodiscard]] bool add(Range pages);

  /// Undoes `add`. The pages must still be in memory.
  void remove(Range pages);

  std::optional<ObjectPlace> find(Id id, const SchemaView& schema) const;

  /// Whether every climb through `parent` ids from these pages, which have been added, stays in
  /// them and ends.
  [[nodiscard]] bool has_rooted_families(Range pages);

 private:
  class ParentCheck;

  struct Slot {
    std::uint32_t id_part = 0;  ///< The id's upper half, which also decides where the slot belongs.
    std::uint32_t page = no_index;
    std::uint16_t group = 0;
    std::uint16_t index = 0;

    bool operator==(const Slot&) const = default;
  };

  std::size_t home_of(std::uint32_t id_part) const {
    return static_cast<std::size_t>((std::uint64_t{id_part} * slots_.size()) >> 32U);
  }

  std::size_t after(std::size_t slot) const { return slot + 1 < slots_.size() ? slot + 1 : 0; }

  /// Calls `visit(Slot)` for each object that has an id in these pages.
  template <class Visit>
  void for_each_named(Range pages, Visit visit) const;

  void vacate(std::size_t slot);

  std::span<Slot> slots_;
  PageList pages_;
  std::uint32_t room_ = 0;
};

}  // namespace worldbake::detail
