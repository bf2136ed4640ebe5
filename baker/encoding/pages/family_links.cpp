// Links the members of families by their places in a chunk's pages, which is the only way to name
// one that has no id.

#include <algorithm>
#include <tuple>

#include "baker/encoding/pages/page_plan.hpp"

namespace worldbake::baker {
namespace {

using detail::FamilyLink;

struct Member {
  std::uint32_t page = 0;
  std::uint16_t ordinal = 0;
  const Row* row = nullptr;
};

/// Lists the rows that have links. In each group of a page, the objects that have an id come first.
tsl::robin_pg_map<const PackedObject*, Member> place_members(std::span<const PagePlan> pages) {
  tsl::robin_pg_map<const PackedObject*, Member> members;
  for (std::uint32_t page = 0; page < pages.size(); ++page) {
    std::uint32_t first = 0;
    for (const GroupPlan& group : pages[page].groups) {
      std::uint32_t next_named = first;
      std::uint32_t next_scenery = first + group.named_count;
      for (const Row& row : group.rows) {
        const auto ordinal = static_cast<std::uint16_t>(row.id ? next_named++ : next_scenery++);
        if (row.link_count != 0 || row.object->family_parent() != nullptr) {
          members[row.object] = {page, ordinal, &row};
        }
      }
      first = next_scenery;
    }
  }
  return members;
}

}  // namespace

void link_families(std::span<PagePlan> pages) {
  const tsl::robin_pg_map<const PackedObject*, Member> members = place_members(pages);
  // The page, the object, the size of the other's family, and then the other's place.
  std::vector<std::tuple<std::uint32_t, std::uint16_t, std::uint32_t, std::uint32_t, std::uint16_t>>
      links;
  for (const auto& [object, child] : members) {
    if (object->family_parent() == nullptr) {
      continue;
    }
    const Member& parent = members.at(object->parent);
    links.emplace_back(parent.page, parent.ordinal, child.row->family_size, child.page,
                       child.ordinal);
    if (!object->parent->has_id()) {
      links.emplace_back(child.page, child.ordinal, 0, parent.page | FamilyLink::to_parent,
                         parent.ordinal);
    }
  }
  std::ranges::sort(links);
  for (const auto& [page, own, size, other_page, other] : links) {
    pages[page].links.push_back({own, other, other_page});
  }
}

}  // namespace worldbake::baker
