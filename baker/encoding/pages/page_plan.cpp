#include "baker/encoding/pages/page_plan.hpp"

#include <bit>

#include "baker/base/support/limits.hpp"

namespace worldbake::baker {
namespace {

using detail::Column;

std::uint64_t array_size(std::uint64_t bytes) {
  return detail::align_up(bytes, detail::array_alignment);
}

std::uint64_t group_bytes(const GroupPlan& group) {
  const detail::GroupRecord record = group.record();
  std::uint64_t size = sizeof(record);
  for (std::uint32_t left = group.columns.bits; left != 0; left &= left - 1) {
    const auto column = static_cast<Column>(std::countr_zero(left));
    size += array_size(std::uint64_t{record.count_of(column)} * record.stride_of(column));
  }
  return size;
}

GroupPlan with_row(GroupPlan group, const Row& row) {
  group.rows = {&row - group.rows.size(), group.rows.size() + 1};
  group.named_count += row.needs.has(Column::id) ? 1U : 0U;
  group.columns.bits |= row.needs.bits;
  return group;
}

/// Adds rows to a page for as long as they fit, and keeps count of the page's exact size.
class PageFiller {
 public:
  PageFiller(std::uint32_t number, std::uint32_t page_size)
      : number_(number), page_size_(page_size) {}

  /// Adds a row if it fits. Once the filler has refused a row, it must not be given another.
  bool take(const Row& row) {
    if (first_ != nullptr && (row.origin != first_->origin || count_ == detail::max_page_objects)) {
      return false;
    }
    const bool is_new_type = first_ == nullptr || plan_.groups.back().rows.front().type != row.type;
    const GroupPlan after = with_row(is_new_type ? GroupPlan() : plan_.groups.back(), row);
    const std::size_t block_count = plan_.blocks.size();
    size_ -= is_new_type ? 0 : last_group_size_;
    last_group_size_ = group_bytes(after);
    size_ += last_group_size_;
    row.for_each_block([&](Block* block) { take(*block); });
    if (row.link_count != 0) {
      grow_run(static_cast<std::uint64_t>(detail::BuiltInRun::family_links),
               row.link_count * sizeof(detail::FamilyLink));
    }

    if (first_ == nullptr) {
      start_with(row);
    } else if (size_ > limit_for(row)) {
      plan_.blocks.resize(block_count);
      return false;
    }
    (is_new_type ? plan_.groups.emplace_back() : plan_.groups.back()) = after;
    ++count_;
    return true;
  }

  PagePlan finish() { return std::move(plan_); }

 private:
  void grow_run(std::uint64_t type, std::uint64_t bytes) {
    std::uint64_t& run_size = run_sizes_[type];
    size_ += run_size == 0 ? sizeof(detail::RunRecord) : 0;
    size_ += array_size(run_size + bytes) - array_size(run_size);
    run_size += bytes;
  }

  void take(Block& block) {
    if (std::exchange(block.page, number_) == number_) {
      return;
    }
    plan_.blocks.push_back(&block);
    grow_run(block.run_type, block.content.bytes.size());
    for (const Link& link : block.content.links) {
      take(*link.target);
    }
  }

  void start_with(const Row& row) {
    if (size_ > limits::object_bytes) {
      throw ObjectTooLarge{row.object->place()};
    }
    first_ = &row;
    first_size_ = size_;
  }

  // The size limit for the page, if `row` is to join it. A page whose first row is too large
  // because of a shared block gets room for more rows that share the block. Otherwise each of them
  // would repeat it in a page of its own.
  std::uint64_t limit_for(const Row& row) const {
    const Block* shared = row.heaviest_shared;
    const bool shares_the_bulk = first_size_ > page_size_ && shared != nullptr &&
                                 shared == first_->heaviest_shared && shared->weight > page_size_;
    return shares_the_bulk ? first_size_ + page_size_ : page_size_;
  }

  std::uint32_t number_;
  std::uint32_t page_size_;
  PagePlan plan_;
  const Row* first_ = nullptr;
  std::uint64_t first_size_ = 0;
  std::uint64_t last_group_size_ = 0;
  std::uint32_t count_ = 0;
  std::uint64_t size_ = sizeof(detail::PageHeader);
  tsl::robin_map<std::uint64_t, std::uint64_t> run_sizes_;
};

}  // namespace

detail::GroupRecord GroupPlan::record() const {
  const Type& type = *rows.front().type;
  return {type.name_hash, 0, type.size, static_cast<std::uint32_t>(rows.size()), named_count, {}};
}

std::vector<PagePlan> plan_pages(std::span<const Row> rows, std::uint32_t page_size) {
  std::vector<PagePlan> pages;
  for (auto row = rows.begin(); row != rows.end();) {
    PageFiller filler(static_cast<std::uint32_t>(pages.size()), page_size);
    while (row != rows.end() && filler.take(*row)) {
      ++row;
    }
    pages.push_back(filler.finish());
  }
  link_families(pages);
  return pages;
}

}  // namespace worldbake::baker
