#include "runtime-loader/overlays/editing/page_draft.hpp"

#include <algorithm>

#include "formats/schema/kinds.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

constexpr bool is_run(std::uint64_t type, BuiltInRun run) {
  return type == static_cast<std::uint64_t>(run);
}

}  // namespace

// Family links name objects by their places, so the editor writes them all anew.
PageDraft::PageDraft(const PageHeader& old, const SchemaView& schema, MergeMemory& memory)
    : old_(old), schema_(schema), runs_(memory) {
  for (const RunRecord& run : old.runs()) {
    const std::uint64_t kept = is_run(run.type, BuiltInRun::family_links) ? 0 : run.count;
    runs_.add({run.type, run.stride, 0, kept, kept});
  }
}

std::uint32_t PageDraft::run_count() const {
  return static_cast<std::uint32_t>(
      std::ranges::count_if(runs_, [](const DraftRun& run) { return run.count != 0; }));
}

std::uint64_t PageDraft::place_runs(std::uint64_t start) {
  std::uint32_t number = 0;
  for (DraftRun& run : runs_) {
    run.number = number;
    run.offset = start;
    number += run.count != 0 ? 1 : 0;
    start = align_up(start + std::min<std::uint64_t>(run.count, no_index) * run.stride,
                     array_alignment);
    start = std::min<std::uint64_t>(start, no_index);
  }
  return start;
}

void PageDraft::begin(std::span<std::byte> page, PageOffset run_table) {
  page_ = page;
  for (DraftRun& run : runs_) {
    if (run.count != 0) {
      put_value(run_table + std::uint64_t{run.number} * sizeof(RunRecord),
                RunRecord{run.type, 0, run.stride, static_cast<std::uint32_t>(run.count),
                          static_cast<std::uint32_t>(run.offset)});
    }
    run.count = run.kept;
  }
  for (std::uint32_t index = 0; index < old_.run_count; ++index) {
    copy_old_elements(old_.runs()[index], runs_[index]);
  }
}

void PageDraft::copy_old_elements(const RunRecord& from, const DraftRun& to) const {
  put(to.offset, {old_.bytes() + from.offset, static_cast<std::size_t>(to.kept * to.stride)});
  for (std::uint32_t index = 0; index < to.kept; ++index) {
    const PageOffset place = to.offset + std::uint64_t{index} * to.stride;
    if (from.type_index != no_index) {
      move_offsets(schema_.types[from.type_index], from.offset_of(index), place);
    } else if (is_run(from.type, BuiltInRun::components)) {
      put_value(place, renumbered(*old_.at<ComponentRecord>(from.offset_of(index))));
    }
  }
}

// If a page has several runs of one type, offsets lead into the last.
PageDraft::DraftRun* PageDraft::run_for(std::uint64_t type, std::uint32_t stride) {
  for (std::uint32_t index = runs_.size(); index-- > 0;) {
    if (runs_[index].type == type && runs_[index].stride == stride) {
      return &runs_[index];
    }
  }
  const DraftRun added{type, stride};
  return runs_.append({&added, 1}).count != 0 ? &runs_.items().back() : nullptr;
}

PageOffset PageDraft::add(std::uint64_t type, std::uint32_t stride, std::uint64_t count) {
  DraftRun* run = count != 0 ? run_for(type, stride) : nullptr;
  if (run == nullptr) {
    return 0;
  }
  const std::uint64_t first =
      is_run(type, BuiltInRun::text) ? align_up(run->count, sizeof(std::uint32_t)) : run->count;
  run->count = first + count;
  return run->offset + first * stride;
}

ComponentRecord PageDraft::add_component(const TypeRecord& type, PageOffset& place) {
  place = add(type, 1);
  const DraftRun* run = run_for(type.name_hash, type.size);
  return run != nullptr ? ComponentRecord{run->number, static_cast<std::uint32_t>(run->count - 1)}
                        : ComponentRecord();
}

void PageDraft::put(PageOffset place, Bytes bytes) const {
  if (place < page_.size() && bytes.size() <= page_.size() - place) {
    std::ranges::copy(bytes, page_.data() + place);
  }
}

void PageDraft::point(PageOffset place, PageOffset target) const {
  put_value(place, static_cast<std::uint32_t>(target != 0 ? target - place : 0));
}

void PageDraft::point_at_list(PageOffset place, PageOffset first, std::uint64_t count) const {
  point(place, first);
  put_value(place + sizeof(std::int32_t), static_cast<std::uint32_t>(count));
}

PageOffset PageDraft::old_target(PageOffset place) const {
  const auto distance = load<std::int32_t>(old_.bytes() + place);
  return distance != 0 ? place + static_cast<std::uint64_t>(std::int64_t{distance}) : 0;
}

void PageDraft::copy_value(const TypeRecord& type, PageOffset from, PageOffset to) const {
  if (!page_.empty()) {
    put(to, {old_.bytes() + from, type.size});
    move_offsets(type, from, to);
  }
}

void PageDraft::copy_list(PageOffset from, PageOffset to) const {
  put(to, {old_.bytes() + from, 2 * sizeof(std::uint32_t)});
  move_offset(from, to);
}

void PageDraft::move_offset(PageOffset from, PageOffset to) const {
  if (const PageOffset target = old_target(from); target != 0) {
    const std::span<const RunRecord> runs = old_.runs();
    const std::size_t run =
        first_where(runs.size(), [&](std::size_t each) { return runs[each].offset > target; }) - 1;
    point(to, runs_[run].offset + (target - runs[run].offset));
  }
}

void PageDraft::move_offsets(const TypeRecord& type, PageOffset from, PageOffset to) const {
  switch (storage_of(type.kind)) {
    case ValueStorage::text:
    case ValueStorage::sequence:
      return move_offset(from, to);
    case ValueStorage::optional: {
      const TypeRecord& held = *schema_.element_of(type);
      return is_optional_in_place(held.kind) ? move_offsets(held, from, to) : move_offset(from, to);
    }
    case ValueStorage::record:
      for (const TypeRecord* owner = &type; owner != nullptr; owner = schema_.element_of(*owner)) {
        for (const FieldRecord& field : owner->members.of(schema_.fields)) {
          move_offsets(schema_.types[field.type], from + field.offset, to + field.offset);
        }
      }
      return;
    case ValueStorage::bits:
    case ValueStorage::bytes:
      return;
  }
}

}  // namespace worldbake::detail
