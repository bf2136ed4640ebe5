// A game climbs a family by finding each `parent` id in turn, so a circle of them would hold it for
// ever. A family can span pages but never chunks, so the check is made as a chunk's ids are added.
//
// That is enough even if other chunks have the same ids. In one level, a search finds whichever
// was added first, so a later chunk cannot come between a child and its parent. Levels are asked in
// a fixed order, so a climb can only move to an earlier level. And an object with no id is found by
// no search, so it cannot be in a circle.

#include "runtime-loader/level/id_index.hpp"

namespace worldbake::detail {

class IdIndex::ParentCheck {
 public:
  ParentCheck(IdIndex& index, Range pages) : index_(index), pages_(pages) {}

  bool check() {
    bool is_rooted = true;
    for_each_parent([&](Id parent) { is_rooted = is_rooted && leads_to_root(parent); });
    if (has_marks_) {
      for_each_parent([&](Id parent) {
        if (Slot* slot = find(parent)) {
          slot->page &= ~rooted;
        }
      });
    }
    return is_rooted;
  }

 private:
  /// Set in the `page` of the slots on a long climb, so that no later climb has to repeat it.
  static constexpr std::uint32_t rooted = 0x8000'0000;
  static constexpr std::size_t short_climb = 8;

  /// Calls `visit(Id)` with the parent of each object that has an id, once for siblings in a row.
  template <class Visit>
  void for_each_parent(Visit visit) const {
    Id last;
    for (const PageHeader* page : pages_.of(index_.pages_)) {
      for (const GroupRecord& group : page->groups()) {
        const std::uint32_t offset = group.offset_of(Column::parent);
        for (const Id parent :
             std::span(page->at<Id>(offset), offset != 0 ? group.named_count : 0)) {
          if (parent && parent != last) {
            visit(parent);
            last = parent;
          }
        }
      }
    }
  }

  Object object_at(const Slot& slot) const {
    const PageHeader* page = index_.pages_[slot.page & ~rooted];
    return Object({nullptr, page, &page->groups()[slot.group], slot.index});
  }

  /// The slot that a search would find, or null if that is not one of these pages'.
  Slot* find(Id id) const {
    const auto id_part = static_cast<std::uint32_t>(id.value >> 32U);
    for (std::size_t at = index_.home_of(id_part); index_.slots_[at].page != no_index;
         at = index_.after(at)) {
      Slot& slot = index_.slots_[at];
      if (slot.id_part == id_part && object_at(slot).id() == id) {
        return (slot.page & ~rooted) - pages_.first < pages_.count ? &slot : nullptr;
      }
    }
    return nullptr;
  }

  bool leads_to_root(Id start) {
    std::size_t steps = 0;
    for (Id id = start; id; ++steps) {
      const Slot* slot = find(id);
      if (slot == nullptr || steps == index_.slots_.size()) {
        return false;
      }
      id = (slot->page & rooted) == 0 ? object_at(*slot).parent() : Id();
    }
    if (steps > short_climb) {
      mark(start, steps);
    }
    return true;
  }

  void mark(Id id, std::size_t steps) {
    has_marks_ = true;
    for (; steps != 0; --steps) {
      Slot& slot = *find(id);
      slot.page |= rooted;
      id = object_at(slot).parent();
    }
  }

  IdIndex& index_;
  Range pages_;
  bool has_marks_ = false;
};

bool IdIndex::has_rooted_families(Range pages) {
  return ParentCheck(*this, pages).check();
}

}  // namespace worldbake::detail
