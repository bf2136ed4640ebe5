#include "runtime-loader/reading/family_links.hpp"

#include <algorithm>

#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

std::uint32_t ordinal_of(const ObjectPlace& place) {
  std::uint32_t ordinal = place.index;
  for (const GroupRecord* group = place.page->groups().data(); group != place.group; ++group) {
    ordinal += group->count;
  }
  return ordinal;
}

std::optional<ObjectPlace> place_at(const SchemaView* schema, const PageHeader& page,
                                    std::uint32_t ordinal) {
  for (const GroupRecord& group : page.groups()) {
    if (ordinal < group.count) {
      return ObjectPlace{schema, &page, &group, ordinal};
    }
    ordinal -= group.count;
  }
  return std::nullopt;
}

// The runs are sorted by type, so the built-in ones come first.
std::span<const FamilyLink> links_in(const PageHeader& page) {
  for (const RunRecord& run : page.runs().first(std::min(page.run_count, built_in_run_count))) {
    if (run.type == static_cast<std::uint64_t>(BuiltInRun::family_links)) {
      return {page.at<FamilyLink>(run.offset), run.count};
    }
  }
  return {};
}

std::span<const FamilyLink> links_of(const ObjectPlace& place) {
  const std::span links = links_in(*place.page);
  const std::uint32_t own = links.empty() ? 0 : ordinal_of(place);
  return all_with(links, own, [](const FamilyLink& link) { return link.own; });
}

std::optional<ObjectPlace> find_in_page(const SchemaView* schema, const PageHeader& page, Id id) {
  for (const GroupRecord& group : page.groups()) {
    const std::span ids(page.at<Id>(group.named_count != 0 ? group.offset_of(Column::id) : 0),
                        group.named_count);
    if (const auto found = std::ranges::find(ids, id); found != ids.end()) {
      return ObjectPlace{schema, &page, &group, static_cast<std::uint32_t>(found - ids.begin())};
    }
  }
  return std::nullopt;
}

std::optional<ObjectPlace> FamilyPages::find(const SchemaView* schema, Id id) const {
  for (const PageHeader* page : pages) {
    if (const std::optional<ObjectPlace> found = find_in_page(schema, *page, id)) {
      return found;
    }
  }
  return std::nullopt;
}

// A link to a parent has so large a page number that it leads nowhere here.
std::optional<ObjectPlace> FamilyPages::follow(const SchemaView* schema,
                                               const FamilyLink& link) const {
  return link.page < pages.size() ? place_at(schema, *pages[link.page], link.other) : std::nullopt;
}

std::optional<ObjectPlace> FamilyPages::find_unnamed_parent(const ObjectPlace& child) const {
  const std::span<const FamilyLink> links = links_of(child);
  return links.empty()
             ? std::nullopt
             : follow(child.schema, {0, links[0].other, links[0].page ^ FamilyLink::to_parent});
}

std::size_t FamilyPages::object_count() const {
  std::size_t count = 0;
  for (const PageHeader* page : pages) {
    count += page->object_count;
  }
  return count;
}

}  // namespace worldbake::detail
