#include "runtime-loader/level/id_index.hpp"

#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {
namespace {

std::uint32_t upper_half(Id id) {
  return static_cast<std::uint32_t>(id.value >> 32U);
}

std::span<const Id> ids_of(const PageHeader& page, const GroupRecord& group) {
  return {page.at<Id>(group.offset_of(Column::id)), group.named_count};
}

}  // namespace

bool IdIndex::set_up(Stack& stack, std::uint32_t named_count, PageList pages) {
  pages_ = pages;
  room_ = named_count;
  return stack.allocate_array<plan::id_slot_bytes>(plan::id_slots(named_count), slots_);
}

template <class Visit>
void IdIndex::for_each_named(Range pages, Visit visit) const {
  for (std::uint32_t page = pages.first; page < pages.end(); ++page) {
    const PageHeader& header = *pages_[page];
    for (std::uint32_t group = 0; group < header.group_count; ++group) {
      std::uint16_t index = 0;
      for (const Id id : ids_of(header, header.groups()[group])) {
        visit(Slot{upper_half(id), page, static_cast<std::uint16_t>(group), index++});
      }
    }
  }
}

bool IdIndex::add(Range pages) {
  std::uint64_t named_count = 0;
  for (const PageHeader* page : pages.of(pages_)) {
    for (const GroupRecord& group : page->groups()) {
      named_count += group.named_count;
    }
  }
  if (named_count > room_) {
    return false;
  }
  room_ -= static_cast<std::uint32_t>(named_count);
  for_each_named(pages, [&](const Slot& entry) {
    std::size_t slot = home_of(entry.id_part);
    while (slots_[slot].page != no_index) {
      slot = after(slot);
    }
    slots_[slot] = entry;
  });
  return true;
}

void IdIndex::remove(Range pages) {
  for_each_named(pages, [&](const Slot& entry) {
    std::size_t slot = home_of(entry.id_part);
    while (slots_[slot] != entry) {
      slot = after(slot);
    }
    vacate(slot);
    ++room_;
  });
}

// Later entries move back into the gap if it lies between their home slot and them. So no search
// for them is cut short, and the table never fills with markers of deleted entries.
void IdIndex::vacate(std::size_t slot) {
  const auto distance = [&](std::size_t from, std::size_t to) {
    return to >= from ? to - from : to + slots_.size() - from;
  };
  for (std::size_t next = after(slot); slots_[next].page != no_index; next = after(next)) {
    if (distance(home_of(slots_[next].id_part), next) >= distance(slot, next)) {
      slots_[slot] = slots_[next];
      slot = next;
    }
  }
  slots_[slot] = {};
}

std::optional<ObjectPlace> IdIndex::find(Id id, const SchemaView& schema) const {
  for (std::size_t at = home_of(upper_half(id)); slots_[at].page != no_index; at = after(at)) {
    const Slot& slot = slots_[at];
    if (slot.id_part == upper_half(id)) {
      const PageHeader& page = *pages_[slot.page];
      const GroupRecord& group = page.groups()[slot.group];
      if (ids_of(page, group)[slot.index] == id) {
        return ObjectPlace{&schema, &page, &group, slot.index};
      }
    }
  }
  return std::nullopt;
}

}  // namespace worldbake::detail
