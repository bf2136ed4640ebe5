#include "formats/page/page_assembly.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "formats/page/shared_links.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {
namespace {

/// Each sweep follows every chain of links at least one step, and a page's own check allows no
/// chain that is as long as this.
constexpr unsigned most_sweeps = 140;

std::uint32_t lowest_bit(std::size_t word, std::uint64_t bits) {
  return static_cast<std::uint32_t>(word * 64) + static_cast<std::uint32_t>(std::countr_zero(bits));
}

}  // namespace

Recipe Recipe::read(ByteReader& reader) {
  const auto header = reader.plain<RecipeHeader>();
  const Bytes keys = reader.bytes(std::uint64_t{header.root_count} * sizeof(std::uint32_t));
  return {header, keys, reader.bytes(header.gap_bytes)};
}

PageAssembler::PageAssembler(const SchemaView& schema, std::byte* work)
    : schema_(schema),
      shared_(schema.shared),
      chosen_(reinterpret_cast<std::uint64_t*>(work), shared_.starts.size() / 64 + 1),
      followed_(chosen_.data() + chosen_.size()),
      place_of_block_(reinterpret_cast<std::uint32_t*>(followed_ + chosen_.size())),
      page_run_of_(place_of_block_ + shared_.starts.size()) {
  std::fill_n(chosen_.data(), 2 * chosen_.size(), 0);
}

/// The first chosen block from `block` on, or `no_index`.
inline std::uint32_t PageAssembler::next_chosen(std::uint32_t block) const {
  std::size_t word = block / 64;
  std::uint64_t bits = chosen_[word] >> block % 64 << block % 64;
  while (bits == 0 && ++word < chosen_.size()) {
    bits = chosen_[word];
  }
  return bits != 0 ? lowest_bit(word, bits) : no_index;
}

// Going through the blocks in order, and not down their links, leaves few branches to mispredict.
bool PageAssembler::sweep() {
  bool has_found_more = false;
  const std::uint32_t first = shared_.runs[run_of_components].blocks.first;
  const auto choose_target = [&](auto /*at*/, std::uint32_t to, std::uint64_t number) {
    const std::uint64_t is_set = number != 0 ? 1 : 0;
    const auto target = static_cast<std::size_t>(shared_.runs[to].blocks.first + number - is_set);
    chosen_[target / 64] |= is_set << target % 64;
    place_of_block_[target] = to;
  };
  followed_[first / 64] |= (std::uint64_t{1} << first % 64) - 1;
  for (std::size_t word = first / 64; word < chosen_.size(); ++word) {
    std::uint64_t bits = chosen_[word] & ~followed_[word];
    followed_[word] |= bits;
    has_found_more |= bits != 0;
    for (; bits != 0; bits &= bits - 1) {
      const std::uint32_t block = lowest_bit(word, bits);
      for_each_shared_link(schema_, place_of_block_[block], block, choose_target);
    }
  }
  return has_found_more;
}

bool PageAssembler::leave_gaps(Bytes gaps) {
  ByteReader reader(gaps);
  std::size_t word = 0;
  for (std::uint64_t bits = chosen_[0]; reader.has_more(); bits &= bits - 1) {
    for (std::uint64_t taken = reader.number();; --taken, bits &= bits - 1) {
      while (bits == 0) {
        if (++word == chosen_.size()) {
          return false;
        }
        bits = chosen_[word];
      }
      if (taken == 0) {
        break;
      }
    }
    drop(lowest_bit(word, bits));
  }
  return reader.ok();
}

bool PageAssembler::choose(const Recipe& recipe) {
  if (shared_.runs.empty()) {
    return false;
  }
  recipe_ = recipe.header;
  const Range roots = shared_.runs[SharedValues::run_of_roots].blocks;
  for (ByteReader keys(recipe.keys); keys.has_more();) {
    const std::uint32_t* key = find_sorted(shared_.keys, keys.plain<std::uint32_t>(),
                                           [](std::uint32_t each) { return each; });
    if (key == nullptr) {
      return false;
    }
    const auto root = roots.first + static_cast<std::uint32_t>(key - shared_.keys.data());
    chosen_[root / 64] |= std::uint64_t{1} << root % 64;
    place_of_block_[root] = SharedValues::run_of_roots;
  }
  for (unsigned sweeps = 0; sweep(); ++sweeps) {
    if (sweeps == most_sweeps) {
      return false;
    }
  }
  for (std::uint32_t root = next_chosen(roots.first); root < roots.end();
       root = next_chosen(root)) {
    drop(root);
  }
  return leave_gaps(recipe.gaps);
}

bool PageAssembler::append(const std::byte* bytes, std::uint64_t size) {
  if (size > page_.size() - size_) {
    return false;
  }
  std::copy_n(bytes, size, page_.data() + size_);
  size_ += static_cast<std::uint32_t>(size);
  return true;
}

// The columns lie end to end after the tables, so they all move by as much as the tables grow.
bool PageAssembler::add_groups(const PageHeader& own) {
  const auto old_start = static_cast<std::uint32_t>(own.tables_size());
  auto* groups = reinterpret_cast<GroupRecord*>(page_.data() + sizeof(PageHeader));
  for (GroupRecord group : own.groups()) {
    for (std::uint32_t& offset : group.columns) {
      offset += offset != 0 ? size_ - old_start : 0;
    }
    *groups++ = group;
  }
  page_runs_ = reinterpret_cast<RunRecord*>(groups);
  return append(own.bytes() + old_start, own.runs_start() - old_start);
}

/// Copies the chosen blocks of a run, from `block` on, and leaves `block` at the next run's first.
bool PageAssembler::add_blocks(std::uint32_t run, std::uint32_t& block) {
  const std::size_t prefix = run == run_of_text ? sizeof(std::uint32_t) : 0;
  for (const std::uint32_t end = shared_.runs[run].blocks.end(); block < end;
       block = next_chosen(block + 1)) {
    const Bytes bytes = shared_.block(block);
    const std::uint64_t size = prefix != 0 ? align_up(prefix + bytes.size() + 1, 4) : bytes.size();
    if (size > page_.size() - size_) {
      return false;
    }
    if (prefix != 0) {
      store(page_.data() + size_, static_cast<std::uint32_t>(bytes.size()));
    }
    std::copy_n(bytes.data(), bytes.size(), page_.data() + size_ + prefix);
    place_of_block_[block] = std::exchange(size_, size_ + static_cast<std::uint32_t>(size));
  }
  return true;
}

// The own runs and the shared ones are both in order of type, so they are merged. Until
// `link_runs`, a record's `type_index` is the number of the shared run that it takes blocks from.
bool PageAssembler::add_runs(const PageHeader& own) {
  std::span<const RunRecord> own_runs = own.runs();
  std::uint32_t block = next_chosen(0);
  for (std::uint32_t number = 0; number < recipe_.run_count; ++number) {
    RunRecord record{~std::uint64_t{0}, no_index, 1, 0, size_};
    const std::uint32_t run = block != no_index ? place_of_block_[block] : no_index;
    if (run != no_index) {
      record.type =
          run < built_in_run_count ? run : schema_.types[shared_.runs[run].type].name_hash;
      record.stride = stride_of_shared_run(schema_, run);
    }
    const std::uint64_t shared_type = record.type;
    if (!own_runs.empty() && own_runs.front().type <= shared_type) {
      const RunRecord& first = own_runs.front();
      record.type = first.type;
      record.stride = std::max(first.stride, 1U);
      if (!append(own.bytes() + first.offset, std::uint64_t{first.count} * first.stride)) {
        return false;
      }
      own_runs = own_runs.subspan(1);
    }
    if (run != no_index && record.type == shared_type) {
      record.type_index = run;
      page_run_of_[run] = number;
      if (!add_blocks(run, block)) {
        return false;
      }
    }
    record.count = (size_ - record.offset) / record.stride;
    page_runs_[number] = record;
    if (align_up(size_, array_alignment) > page_.size()) {
      return false;
    }
    size_ = static_cast<std::uint32_t>(align_up(size_, array_alignment));
  }
  return own_runs.empty() && block == no_index;
}

bool PageAssembler::link_blocks(std::uint32_t run) {
  bool is_whole = true;
  std::byte* bytes = nullptr;
  const auto link = [&](std::uint32_t at, std::uint32_t to, std::uint64_t number) {
    if (number == 0) {
      return;
    }
    const auto target = static_cast<std::uint32_t>(shared_.runs[to].blocks.first + number - 1);
    if (!is_chosen(target)) {
      is_whole = false;
    } else if (run == run_of_components) {
      const RunRecord& values = page_runs_[page_run_of_[to]];
      store(bytes + at, ComponentRecord{page_run_of_[to],
                                        (place_of_block_[target] - values.offset) / values.stride});
    } else {
      store(bytes + at,
            static_cast<std::int32_t>(page_.data() + place_of_block_[target] - bytes - at));
    }
  };
  const Range blocks = shared_.runs[run].blocks;
  for (std::uint32_t block = next_chosen(blocks.first); block < blocks.end();
       block = next_chosen(block + 1)) {
    bytes = page_.data() + place_of_block_[block];
    for_each_shared_link(schema_, run, block, link);
  }
  return is_whole;
}

bool PageAssembler::link_runs() {
  for (RunRecord& record : std::span(page_runs_, recipe_.run_count)) {
    if (const std::uint32_t run = record.type_index; run != no_index) {
      record.type_index = shared_.runs[run].type;
      if ((run == run_of_components || shared_.runs[run].links.count != 0) && !link_blocks(run)) {
        return false;
      }
    }
  }
  return true;
}

bool PageAssembler::look_up_ids() {
  const auto list = std::ranges::find(shared_.id_lists, recipe_.id_list, &IdList::key);
  if (list == shared_.id_lists.end() || !list->ids.fits(shared_.ids.size())) {
    return recipe_.id_list == 0;
  }
  for (const GroupRecord& group : reinterpret_cast<const PageHeader*>(page_.data())->groups()) {
    auto* column = reinterpret_cast<std::uint64_t*>(page_.data() + group.offset_of(Column::id));
    for (std::uint64_t& id : std::span(column, group.named_count)) {
      if (id >= list->ids.count) {
        return false;
      }
      id = shared_.ids[list->ids.first + static_cast<std::size_t>(id)];
    }
  }
  return true;
}

bool PageAssembler::assemble(const PageHeader& own, std::span<std::byte> page) {
  PageHeader header = own;
  header.run_count = recipe_.run_count;
  header.size = static_cast<std::uint32_t>(page.size());
  if (header.tables_size() > page.size()) {
    return false;
  }
  page_ = page;
  size_ = static_cast<std::uint32_t>(header.tables_size());
  std::ranges::fill(page, std::byte{0});
  store(page.data(), header);
  return add_groups(own) && add_runs(own) && size_ == page.size() && link_runs() && look_up_ids();
}

}  // namespace worldbake::detail
