#pragma once

// Walks the families in some pages, as they were baked. The links are not checked when a page
// loads, so nothing here trusts them.

#include <cstdint>
#include <optional>
#include <span>

#include "worldbake/detail/group_cursor.hpp"
#include "worldbake/object.hpp"

namespace worldbake::detail {

std::uint32_t ordinal_of(const ObjectPlace& place);
std::optional<ObjectPlace> place_at(const SchemaView* schema, const PageHeader& page,
                                    std::uint32_t ordinal);

std::span<const FamilyLink> links_in(const PageHeader& page);

/// The links that start at an object.
std::span<const FamilyLink> links_of(const ObjectPlace& place);

/// The object of a page that has this id.
std::optional<ObjectPlace> find_in_page(const SchemaView* schema, const PageHeader& page, Id id);

/// The pages of a chunk, a prefab or a copy.
struct FamilyPages {
  PageList pages;
  /// Pages of format version 1 have no links, and say only which named parent an object has.
  bool has_links = true;
  bool is_prefab = false;

  std::optional<ObjectPlace> find(const SchemaView* schema, Id id) const;
  std::optional<ObjectPlace> follow(const SchemaView* schema, const FamilyLink& link) const;
  std::optional<ObjectPlace> find_unnamed_parent(const ObjectPlace& child) const;
  std::size_t object_count() const;

  /// Calls `visit(const ObjectPlace&)` for each child.
  template <class Visit>
  void for_each_child(const ObjectPlace& parent, Visit visit) const {
    if (!has_links) {
      return for_each_by_id(parent, visit);
    }
    for (const FamilyLink& link : links_of(parent)) {
      if (const std::optional<ObjectPlace> child = follow(parent.schema, link)) {
        visit(*child);
      }
    }
  }

  /// Calls `visit(place, value)` for the descendants of `root`, each after its parent. `value` is
  /// what `visit` returned for the parent, and where it returns `no_index` the walk goes no deeper.
  template <class Visit>
  void for_each_descendant(const ObjectPlace& root, std::uint32_t value, Visit visit) const {
    std::optional<std::size_t> steps_left;
    descend(root, value, visit, steps_left, 0);
  }

 private:
  /// The child with the most descendants comes last, and is walked without recursion. So only a
  /// page of format version 1 can come near this depth.
  static constexpr unsigned deepest = 1024;

  template <class Visit>
  void descend(ObjectPlace parent, std::uint32_t value, Visit& visit,
               std::optional<std::size_t>& steps_left, unsigned depth) const {
    while (value != no_index && depth < deepest) {
      ObjectPlace last;
      std::uint32_t of_last = no_index;
      for_each_child(parent, [&](const ObjectPlace& child) {
        descend(last, of_last, visit, steps_left, depth + 1);
        // Only links that form a cycle lead to more steps than there are other objects.
        steps_left = steps_left ? *steps_left : object_count() - 1;
        last = child;
        of_last = *steps_left != 0 ? (--*steps_left, visit(child, value)) : no_index;
      });
      parent = last;
      value = of_last;
    }
  }

  // In a prefab, the scenery whose parent is not known goes with the root.
  template <class Visit>
  void for_each_by_id(const ObjectPlace& parent, Visit& visit) const {
    const Id id = Object(parent).id();
    const bool takes_strays = is_prefab && !Object(parent).parent();
    for (const PageHeader* page : id ? pages : PageList()) {
      for (const GroupRecord& group : page->groups()) {
        const bool may_have_any = takes_strays || group.offset_of(Column::parent) != 0;
        for (std::uint32_t row = 0; may_have_any && row < group.count; ++row) {
          const Object child({parent.schema, page, &group, row});
          if (child.parent() ? child.parent() == id : takes_strays && !child.id()) {
            visit(child.place());
          }
        }
      }
    }
  }
};

}  // namespace worldbake::detail
