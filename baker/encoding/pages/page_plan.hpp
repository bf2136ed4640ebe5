#pragma once

// Cuts a chunk's objects into pages. A page must hold all that its objects point at, so that it can
// be loaded anywhere with nothing to patch. A block that rows in two pages share is therefore
// stored in both, which is why rows are first ordered by what they share.
//
// The plan counts each page's exact size, padding included, and `write_page` must come to the same
// size. The memory proof relies on it.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/encoding/pages/row.hpp"

namespace worldbake::baker {

/// Consecutive rows of one type.
struct GroupPlan {
  std::span<const Row> rows;
  std::uint32_t named_count = 0;
  Columns columns;

  /// The group's record, with zeros for the offsets of its columns.
  detail::GroupRecord record() const;
};

/// What is to go in one page.
struct PagePlan {
  std::vector<GroupPlan> groups;
  /// Every block that the rows point at, directly or not, each listed once.
  std::vector<Block*> blocks;
  std::vector<detail::FamilyLink> links;
};

/// Cuts ordered rows into pages of at most `page_size` bytes. A row that is larger on its own gets
/// a larger page. Throws ObjectTooLarge.
std::vector<PagePlan> plan_pages(std::span<const Row> rows, std::uint32_t page_size);

/// Fills in the `links` of all of a chunk's pages, for which the plan has left room.
void link_families(std::span<PagePlan> pages);

/// Writes a page's bytes, as they are in memory once the page has been loaded.
std::vector<std::byte> write_page(PagePlan plan);

}  // namespace worldbake::baker
