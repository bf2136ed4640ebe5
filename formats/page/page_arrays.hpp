#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "worldbake/detail/page_records.hpp"

namespace worldbake::detail {

/// A column of a group, or a run.
struct PageArray {
  std::uint32_t offset;
  std::uint32_t count;
  std::uint32_t stride;
  std::optional<Column> column = {};

  std::uint64_t size() const { return std::uint64_t{count} * stride; }
};

/// Calls `visit(PageArray)` for each array of a page, in the order in which they lie.
template <class Visit>
void for_each_array(const PageHeader& page, Visit visit) {
  for (const GroupRecord& group : page.groups()) {
    for (std::size_t index = 0; index < column_count; ++index) {
      const auto column = static_cast<Column>(index);
      if (group.offset_of(column) != 0) {
        visit(PageArray{group.offset_of(column), group.count_of(column), group.stride_of(column),
                        column});
      }
    }
  }
  for (const RunRecord& run : page.runs()) {
    visit(PageArray{run.offset, run.count, run.stride});
  }
}

/// Whether a page's tables are valid, which means that its arrays are aligned, in order, apart and
/// inside the page. `page` must be aligned to eight bytes. This says nothing about what the arrays
/// hold.
bool has_valid_tables(Bytes page);

}  // namespace worldbake::detail
