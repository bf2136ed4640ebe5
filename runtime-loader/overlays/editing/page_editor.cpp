#include "runtime-loader/overlays/editing/page_editor.hpp"

#include <algorithm>
#include <utility>

#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/overlays/editing/value_editor.hpp"
#include "runtime-loader/reading/family_links.hpp"

namespace worldbake::detail {
namespace {

constexpr std::uint64_t largest_edited_page = std::uint64_t{1} << 30U;

/// Makes one round of edits to a page.
class PageEditor {
 public:
  PageEditor(const PageHeader& old, std::uint32_t number, const ChunkEdits& edits,
             const SchemaView& schema, MergeMemory& memory)
      : old_(old),
        number_(number),
        edits_(edits),
        memory_(memory),
        draft_(old, schema, memory),
        values_(draft_) {}

  EditedPage run() {
    if (!memory_.make(groups_, old_.group_count)) {
      return {};
    }
    PageHeader header{old_.origin};
    count_rows(header);
    draft();
    if (values_.has_failed()) {
      return {{}, change_, values_.key()};
    }
    header.run_count = draft_.run_count();
    const std::uint64_t size = draft_.place_runs(place_columns(header.tables_size()));
    std::span<std::byte> page;
    if (size > largest_edited_page || !memory_.make(page, size)) {
      return {{}, memory_.is_full ? nullptr : change_};
    }
    header.size = count_of(page);
    draft_.begin(page,
                 sizeof(PageHeader) + std::uint64_t{header.group_count} * sizeof(GroupRecord));
    write_tables(header);
    draft();
    return checked(page);
  }

 private:
  std::size_t removed_before(std::uint64_t key) const {
    return first_where(edits_.removed.size(),
                       [&](std::size_t each) { return edits_.removed[each] >= key; });
  }

  /// An object's ordinal once the removed ones have gone, or `no_index` if it is one of those.
  std::uint32_t new_ordinal(std::uint32_t page, std::uint32_t ordinal) const {
    const std::size_t before = removed_before(row_key(page, ordinal));
    return before < edits_.removed.size() && edits_.removed[before] == row_key(page, ordinal)
               ? no_index
               : ordinal - static_cast<std::uint32_t>(before - removed_before(row_key(page, 0)));
  }

  const ObjectChange* change_of(const GroupRecord& group, std::uint32_t row) const {
    return row < group.named_count
               ? find_sorted(edits_.changes,
                             old_.at<std::uint64_t>(group.offset_of(Column::id))[row],
                             [](const ObjectChange& change) { return change.object; })
               : nullptr;
  }

  /// Calls `visit(old_group, row, new_group)` for each object that stays.
  template <class Visit>
  void for_each_row(Visit visit) {
    std::uint32_t ordinal = 0;
    for (std::uint32_t index = 0; index < old_.group_count; ++index) {
      for (std::uint32_t row = 0; row < old_.groups()[index].count; ++row) {
        if (new_ordinal(number_, ordinal++) != no_index) {
          visit(old_.groups()[index], row, groups_[index]);
        }
      }
    }
  }

  /// Until the columns have their places, any offset but zero says that a group has one.
  void count_rows(PageHeader& header) {
    for_each_row([&](const GroupRecord& from, std::uint32_t row, GroupRecord& group) {
      if (group.count == 0) {
        group = from;
        group.type_index = group.count = group.named_count = 0;
        ++header.group_count;
      }
      ++header.object_count;
      ++group.count;
      group.named_count += row < from.named_count ? 1 : 0;
      if (const ObjectChange* change = change_of(from, row)) {
        const ObjectEdits edits = ObjectEdits::read(change->edits);
        column_of(group, Column::tags) |= edits.tags.form != Edit::Form::none ? 1 : 0;
        column_of(group, Column::components) |= edits.components.form != Edit::Form::none ? 1 : 0;
      }
    });
  }

  static std::uint32_t& column_of(GroupRecord& group, Column column) {
    return group.columns[static_cast<std::size_t>(column)];
  }

  std::uint64_t place_columns(std::uint64_t start) {
    for (GroupRecord& group : groups_) {
      for (std::size_t index = 0; index < column_count; ++index) {
        const auto column = static_cast<Column>(index);
        const std::uint64_t size =
            group.columns[index] != 0
                ? std::uint64_t{group.count_of(column)} * group.stride_of(column)
                : 0;
        group.columns[index] = size != 0 ? static_cast<std::uint32_t>(start) : 0;
        start = align_up(start + size, array_alignment);
      }
    }
    return start;
  }

  void write_tables(const PageHeader& header) {
    draft_.put_value(0, header);
    PageOffset place = sizeof(PageHeader);
    for (const GroupRecord& group : groups_) {
      if (group.count != 0) {
        draft_.put_value(std::exchange(place, place + sizeof(GroupRecord)), group);
      }
    }
  }

  void draft() {
    const GroupRecord* last = nullptr;
    std::uint32_t new_row = 0;
    for_each_row([&](const GroupRecord& from, std::uint32_t row, const GroupRecord& group) {
      new_row = std::exchange(last, &group) == &group ? new_row + 1 : 0;
      draft_row(from, row, group, new_row);
    });
    draft_links();
  }

  static PageOffset cell_of(const GroupRecord& group, Column column, std::uint32_t row) {
    const bool has_cell = group.offset_of(column) != 0 && row < group.count_of(column);
    return has_cell ? group.offset_of(column) + std::uint64_t{row} * group.stride_of(column) : 0;
  }

  void draft_row(const GroupRecord& from, std::uint32_t row, const GroupRecord& group,
                 std::uint32_t new_row) {
    const TypeRecord& type = draft_.schema().types[from.type_index];
    for (std::size_t index = 0; index < column_count; ++index) {
      const auto column = static_cast<Column>(index);
      const PageOffset source = cell_of(from, column, row);
      const PageOffset target = cell_of(group, column, new_row);
      if (source == 0 || target == 0) {
        continue;
      }
      if (column == Column::fields) {
        draft_.copy_value(type, source, target);
      } else if (column == Column::tags || column == Column::components) {
        draft_.copy_list(source, target);
      } else {
        draft_.put(target, {old_.bytes() + source, from.stride_of(column)});
      }
    }
    const ObjectChange* change = values_.has_failed() ? nullptr : change_of(from, row);
    if (change == nullptr) {
      return;
    }
    change_ = change;
    const ObjectEdits edits = ObjectEdits::read(change->edits);
    if (edits.fields.form != Edit::Form::none) {
      values_.edit(type, cell_of(from, Column::fields, row),
                   cell_of(group, Column::fields, new_row), edits.fields);
    }
    if (edits.components.form != Edit::Form::none) {
      values_.edit_components(cell_of(from, Column::components, row),
                              cell_of(group, Column::components, new_row), edits.components);
    }
    if (edits.tags.form != Edit::Form::none) {
      values_.edit_tags(cell_of(from, Column::tags, row), cell_of(group, Column::tags, new_row),
                        edits.tags);
    }
  }

  void draft_links() {
    for (const FamilyLink& link : links_in(old_)) {
      const std::uint32_t own = new_ordinal(number_, link.own);
      const std::uint32_t other = new_ordinal(link.page & ~FamilyLink::to_parent, link.other);
      if (own != no_index && other != no_index) {
        draft_.put_value(
            draft_.add(BuiltInRun::family_links, 1),
            FamilyLink{static_cast<std::uint16_t>(own), static_cast<std::uint16_t>(other),
                       link.page + edits_.pages_before});
      }
    }
  }

  EditedPage checked(std::span<std::byte> page) const {
    std::span<std::uint32_t> run_of_type;
    if (!memory_.make(run_of_type, draft_.schema().types.size())) {
      return {};
    }
    return bind_and_check(page, draft_.schema(), run_of_type) ? EditedPage{page}
                                                              : EditedPage{{}, change_};
  }

  const PageHeader& old_;
  std::uint32_t number_;
  const ChunkEdits& edits_;
  MergeMemory& memory_;
  PageDraft draft_;
  ValueEditor values_;
  std::span<GroupRecord> groups_;         ///< One for each old group. It may end up with no object.
  const ObjectChange* change_ = nullptr;  ///< The last that was applied.
};

}  // namespace

EditedPage edit_page(const PageHeader& old, std::uint32_t number, const ChunkEdits& edits,
                     const SchemaView& schema, MergeMemory& memory) {
  const auto round_of = [](const ObjectChange& change) { return change.round; };
  ChunkEdits round{all_with(edits.changes, 0U, round_of), edits.removed, edits.pages_before};
  EditedPage page = PageEditor(old, number, round, schema, memory).run();
  for (std::uint32_t next = 1; !page.bytes.empty(); ++next) {
    round = {all_with(edits.changes, next, round_of), {}};
    if (round.changes.empty()) {
      break;
    }
    const auto& last = *reinterpret_cast<const PageHeader*>(page.bytes.data());
    page = PageEditor(last, number, round, schema, memory).run();
  }
  return page;
}

}  // namespace worldbake::detail
