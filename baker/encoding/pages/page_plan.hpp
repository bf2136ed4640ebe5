#pragma once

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

  /// With zeros for the columns' offsets.
  detail::GroupRecord record() const;
};

/// What is to go in one page.
struct PagePlan {
  std::vector<GroupPlan> groups;
  std::vector<Block*> blocks;  ///< All that the rows reach, each once.
};

/// Cuts ordered rows into pages of at most `page_size` bytes. A row that is larger on its own gets
/// a larger page. Throws ObjectTooLarge.
std::vector<PagePlan> plan_pages(std::span<const Row> rows, std::uint32_t page_size);

/// A page's bytes, as they are once decoded.
std::vector<std::byte> write_page(PagePlan plan);

}  // namespace worldbake::baker
