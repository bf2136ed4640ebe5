#include <algorithm>

#include "baker/encoding/pages/page_plan.hpp"

namespace worldbake::baker {
namespace {

using detail::Column;
using detail::GroupRecord;
using detail::RunRecord;

class PageWriter {
 public:
  explicit PageWriter(PagePlan plan) : plan_(std::move(plan)) {
    if (!plan_.links.empty()) {
      links_.run_type = static_cast<std::uint64_t>(detail::BuiltInRun::family_links);
      links_.stride = sizeof(detail::FamilyLink);
      links_.content.bytes = std::as_bytes(std::span(plan_.links));
      plan_.blocks.push_back(&links_);
    }
  }

  std::vector<std::byte> write() {
    gather_runs();
    const Vector& origin = *plan_.groups.front().rows.front().origin;
    detail::PageHeader header{{origin[0], origin[1], origin[2]},
                              static_cast<std::uint32_t>(plan_.groups.size()),
                              static_cast<std::uint32_t>(runs_.size())};
    size_ = static_cast<std::uint32_t>(header.tables_size());
    for (const GroupPlan& group : plan_.groups) {
      header.object_count += groups_.emplace_back(place_columns(group)).count;
    }
    place_runs();
    header.size = size_;

    page_.resize(size_);
    detail::store(page_.data(), header);
    const auto groups_end =
        std::ranges::copy(std::as_bytes(std::span(groups_)), page_.begin() + sizeof(header)).out;
    std::ranges::copy(std::as_bytes(std::span(runs_)), groups_end);
    for (std::size_t index = 0; index < groups_.size(); ++index) {
      write_group(plan_.groups[index].rows, groups_[index]);
    }
    for (const Block* block : plan_.blocks) {
      write_block(*block);
    }
    return std::move(page_);
  }

 private:
  /// Sorts the blocks into runs, the shared ones last. Each block's offset is left relative to the
  /// start of its run.
  void gather_runs() {
    std::ranges::stable_sort(plan_.blocks, {}, [](const Block* block) {
      return std::pair(block->run_type, block->rank);
    });
    for (Block* block : plan_.blocks) {
      if (runs_.empty() || runs_.back().type != block->run_type) {
        runs_.push_back({block->run_type, 0, block->stride, 0, 0});
      }
      RunRecord& run = runs_.back();
      block->run = static_cast<std::uint32_t>(runs_.size() - 1);
      block->offset = run.count * run.stride;
      run.count += block->count();
    }
  }

  std::uint32_t reserve(std::uint32_t count, std::uint32_t stride) {
    const std::uint64_t size =
        detail::align_up(std::uint64_t{count} * stride, detail::array_alignment);
    return std::exchange(size_, size_ + static_cast<std::uint32_t>(size));
  }

  GroupRecord place_columns(const GroupPlan& group) {
    GroupRecord record = group.record();
    for (std::size_t index = 0; index < detail::column_count; ++index) {
      if (const auto column = static_cast<Column>(index); group.columns.has(column)) {
        record.columns[index] = reserve(record.count_of(column), record.stride_of(column));
      }
    }
    return record;
  }

  void place_runs() {
    for (RunRecord& run : runs_) {
      run.offset = reserve(run.count, run.stride);
    }
    for (Block* block : plan_.blocks) {
      block->offset += runs_[block->run].offset;
    }
  }

  void write_group(std::span<const Row> rows, const GroupRecord& group) {
    std::uint32_t next_named = 0;
    std::uint32_t next_scenery = group.named_count;
    for (const Row& row : rows) {
      write_row(row, group, row.needs.has(Column::id) ? next_named++ : next_scenery++);
    }
  }

  void write_row(const Row& row, const GroupRecord& group, std::uint32_t index) {
    const auto place_in = [&](Column column) {
      return group.offset_of(column) + index * group.stride_of(column);
    };
    const auto write = [&](Column column, const auto& value) {
      if (group.offset_of(column) != 0 && index < group.count_of(column)) {
        detail::store(&page_[place_in(column)], value);
      }
    };
    write_encoded(place_in(Column::fields), row.fields());
    write(Column::id, row.id);
    write(Column::position, row.position);
    write(Column::rotation, row.rotation);
    write(Column::scale, row.scale);
    write(Column::radius, row.radius);
    write(Column::parent, row.parent());
    write(Column::dormant, row.is_dormant());
    write_list(place_in(Column::tags), row.tags);
    write_list(place_in(Column::components), row.components);
  }

  void write_block(const Block& block) {
    if (block.run_type != static_cast<std::uint64_t>(detail::BuiltInRun::components)) {
      write_encoded(block.offset, block.content);
      return;
    }
    for (const auto& [at, value] : block.content.links) {
      const std::uint32_t index = (value->offset - runs_[value->run].offset) / value->stride;
      detail::store(&page_[block.offset + at], detail::ComponentRecord{value->run, index});
    }
  }

  void write_encoded(std::uint32_t place, const Encoded& encoded) {
    std::ranges::copy(encoded.bytes, page_.begin() + place);
    for (const Link& link : encoded.links) {
      write_offset(place + link.at, *link.target);
    }
  }

  void write_list(std::uint32_t place, const Block* items) {
    if (items != nullptr) {
      write_offset(place, *items);
      detail::store(&page_[place + sizeof(std::int32_t)], items->count());
    }
  }

  void write_offset(std::uint32_t place, const Block& target) {
    detail::store(&page_[place], static_cast<std::int32_t>(target.offset - place));
  }

  PagePlan plan_;
  Block links_;
  std::vector<GroupRecord> groups_;
  std::vector<RunRecord> runs_;
  std::uint32_t size_ = 0;
  std::vector<std::byte> page_;
};

}  // namespace

std::vector<std::byte> write_page(PagePlan plan) {
  return PageWriter(std::move(plan)).write();
}

}  // namespace worldbake::baker
