#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/type_match.hpp"

namespace worldbake::detail {

using PageList = std::span<const PageHeader* const>;

/// A set of loaded pages, which is either one page or the pages of up to three levels.
struct PageSet {
  const SchemaView* schema = nullptr;
  const PageHeader* single = nullptr;
  std::array<PageList, 3> lists{};
};

/// A walk over the groups of a PageSet. It has ended when `group` is null.
struct GroupCursor {
  const PageHeader* page = nullptr;
  const GroupRecord* group = nullptr;
  std::size_t next_page = 0;
};

/// The next group of a matching type. A new cursor leads to the first.
GroupCursor next_group(const PageSet& pages, TypeMatch match, GroupCursor cursor);

}  // namespace worldbake::detail
