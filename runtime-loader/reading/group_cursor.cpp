#include "worldbake/detail/group_cursor.hpp"

namespace worldbake::detail {
namespace {

const PageHeader* page_at(const PageSet& pages, std::size_t index) {
  for (const PageList list : pages.lists) {
    if (index < list.size()) {
      return list[index];
    }
    index -= list.size();
  }
  return index == 0 ? pages.single : nullptr;
}

}  // namespace

GroupCursor next_group(const PageSet& pages, TypeMatch match, GroupCursor cursor) {
  if (match.count == 0) {
    return {};
  }
  std::span<const GroupRecord> rest;
  if (cursor.group != nullptr) {
    const std::span<const GroupRecord> all = cursor.page->groups();
    rest = all.subspan(static_cast<std::size_t>(cursor.group - all.data()) + 1);
  }
  while (true) {
    for (const GroupRecord& group : rest) {
      if (match.includes(group.type_index)) {
        return {cursor.page, &group, cursor.next_page};
      }
    }
    cursor.page = page_at(pages, cursor.next_page++);
    if (cursor.page == nullptr) {
      return {};
    }
    rest = cursor.page->groups();
  }
}

}  // namespace worldbake::detail
