#pragma once

#include <cstdint>
#include <span>

#include "runtime-loader/overlays/support/merge_memory.hpp"
#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// A place in a page, counted from its start. Zero is no place.
using PageOffset = std::uint64_t;

/// A page that is being made from an old one, which has been checked. Each run starts with all that
/// it had, and new values follow, so whatever an edit leaves alone is still shared.
///
/// A page is drafted twice, with the same calls. The first time nothing is written, and the runs
/// only grow. The second time each has its place.
class PageDraft {
 public:
  PageDraft(const PageHeader& old, const SchemaView& schema, MergeMemory& memory);

  const PageHeader& old() const { return old_; }
  const SchemaView& schema() const { return schema_; }

  /// Ends the first drafting. It gives each run that is not empty a place from `start` on, and
  /// returns where they end.
  std::uint64_t place_runs(std::uint64_t start);
  std::uint32_t run_count() const;

  /// Begins the second drafting, in `page`, with the table of runs and all their old elements.
  void begin(std::span<std::byte> page, PageOffset run_table);

  /// Where some new elements go. `type` is the hash of a type's name, or a BuiltInRun.
  PageOffset add(std::uint64_t type, std::uint32_t stride, std::uint64_t count);

  PageOffset add(const TypeRecord& type, std::uint64_t count) {
    return add(type.name_hash, type.size, count);
  }

  PageOffset add(BuiltInRun run, std::uint64_t count) {
    const auto type = static_cast<std::size_t>(run);
    return add(type, built_in_run_strides[type], count);
  }

  /// Adds a value of a struct, and gives the record that names it as a component.
  ComponentRecord add_component(const TypeRecord& type, PageOffset& place);

  /// What one of the old page's components is called in the new one.
  ComponentRecord renumbered(ComponentRecord component) const {
    return {runs_[component.run].number, component.index};
  }

  void put(PageOffset place, Bytes bytes) const;

  template <class T>
  void put_value(PageOffset place, const T& value) const {
    put(place, std::as_bytes(std::span(&value, 1)));
  }

  /// Writes an offset, or a list's offset and count. A `target` of zero is null.
  void point(PageOffset place, PageOffset target) const;
  void point_at_list(PageOffset place, PageOffset first, std::uint64_t count) const;

  /// Where the old page's offset at `place` points in the old page, or zero if it is null.
  PageOffset old_target(PageOffset place) const;

  template <class T>
  std::span<const T> old_list(PageOffset place) const {
    const auto count =
        place != 0 ? *old_.at<std::uint32_t>(static_cast<std::size_t>(place) + 4) : 0;
    return {old_.at<T>(count != 0 ? static_cast<std::size_t>(old_target(place)) : 0), count};
  }

  /// Copies a value's own bytes, and points its offsets at what they pointed at.
  void copy_value(const TypeRecord& type, PageOffset from, PageOffset to) const;
  void copy_list(PageOffset from, PageOffset to) const;

 private:
  struct DraftRun {
    std::uint64_t type = 0;
    std::uint32_t stride = 0;
    std::uint32_t number = 0;
    std::uint64_t kept = 0;  ///< How many elements it takes over from the old page.
    std::uint64_t count = 0;
    PageOffset offset = 1;
  };

  DraftRun* run_for(std::uint64_t type, std::uint32_t stride);
  void copy_old_elements(const RunRecord& from, const DraftRun& to) const;
  void move_offsets(const TypeRecord& type, PageOffset from, PageOffset to) const;
  void move_offset(PageOffset from, PageOffset to) const;

  const PageHeader& old_;
  const SchemaView& schema_;
  Table<DraftRun> runs_;  ///< The old page's runs come first, in their order.
  std::span<std::byte> page_;
};

}  // namespace worldbake::detail
