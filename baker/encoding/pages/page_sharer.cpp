#include "baker/encoding/pages/page_sharer.hpp"

#include <algorithm>

#include "formats/page/page_assembly.hpp"

namespace worldbake::baker {
namespace {

using detail::PageHeader;
using detail::RunRecord;

/// A root has to spare a page this many bytes, and all of a page's roots together that many.
constexpr std::uint64_t least_gain_of_root = 8;
constexpr std::uint64_t least_gain_of_page = 128;

/// How many elements of each type are shared.
using SharedCounts = tsl::robin_map<std::uint64_t, std::uint32_t>;

std::vector<std::byte> own_part_of(const PageHeader& page, const SharedCounts& shared) {
  std::vector<RunRecord> runs;
  for (RunRecord run : page.runs()) {
    const auto found = shared.find(run.type);
    run.count -= found != shared.end() ? found->second : 0;
    if (run.count != 0) {
      runs.push_back(run);
    }
  }
  PageHeader header = page;
  header.run_count = static_cast<std::uint32_t>(runs.size());
  std::vector<detail::GroupRecord> groups(page.groups().begin(), page.groups().end());
  for (detail::GroupRecord& group : groups) {
    for (std::uint32_t& offset : group.columns) {
      offset -=
          offset != 0 ? static_cast<std::uint32_t>(page.tables_size() - header.tables_size()) : 0;
    }
  }

  std::vector<std::byte> own(header.tables_size());
  own.insert(own.end(), page.bytes() + page.tables_size(), page.bytes() + page.runs_start());
  for (RunRecord& run : runs) {
    const std::byte* first =
        page.bytes() + std::exchange(run.offset, static_cast<std::uint32_t>(own.size()));
    own.insert(own.end(), first, first + std::size_t{run.count} * run.stride);
    own.resize(detail::align_up(own.size(), detail::array_alignment));
  }
  header.size = static_cast<std::uint32_t>(own.size());
  detail::ByteWriter tables(own);
  tables.plain(header);
  tables.bytes(std::as_bytes(std::span(groups)));
  tables.bytes(std::as_bytes(std::span(runs)));
  return own;
}

}  // namespace

PageSharer::PageSharer(const Catalogue& catalogue, const Chunk& chunk)
    : catalogue_(catalogue), id_list_(chunk.keys.id_list) {
  for (const std::uint64_t hash : chunk.keys.shared_roots) {
    roots_.push_back(catalogue.find(hash));
  }
  if (id_list_ != 0) {
    for (const std::uint64_t id : chunk.summary.ids()) {
      index_of_id_.emplace(id, index_of_id_.size());
    }
  }
}

/// The roots of which the page has at least half of the components and other members. Those that it
/// has whole come first, and may leave the others nothing to add.
std::vector<const Block*> PageSharer::likely_roots() const {
  std::vector<std::tuple<std::size_t, std::uint32_t, const Block*>> likely;
  for (const Block* root : roots_) {
    std::size_t present = 0;
    std::size_t absent = 0;
    walk_from(*root, [&](const Block& member) {
      const bool is_list =
          member.run_type == static_cast<std::uint64_t>(detail::BuiltInRun::components);
      const bool is_present = in_page_.contains(member.rank);
      present += is_present ? 1 : 0;
      absent += is_present || is_list ? 0 : 1;
      return is_list && !is_present;
    });
    if (present != 0 && present >= absent) {
      likely.emplace_back(absent, root->rank, root);
    }
  }
  std::ranges::sort(likely);
  std::vector<const Block*> roots;
  roots.reserve(likely.size());
  for (const auto& [absent, rank, root] : likely) {
    roots.push_back(root);
  }
  return roots;
}

/// Reaches all that a root does, and adds up the page's blocks that were not reached before.
std::uint64_t PageSharer::gain_from(const Block& root) {
  std::uint64_t gain = 0;
  newly_reached_.clear();
  walk_from(root, [&](const Block& block) {
    const bool is_new = reached_.insert(block.rank).second;
    if (is_new) {
      newly_reached_.push_back(block.rank);
      gain += in_page_.contains(block.rank) ? block.content.bytes.size() : 0;
    }
    return is_new;
  });
  return gain;
}

/// Gives the keys of the roots that the page is to name, and adds what they spare it to `gain`.
std::vector<std::uint32_t> PageSharer::choose_roots(std::uint64_t& gain) {
  std::vector<std::uint32_t> keys;
  for (const Block* root : likely_roots()) {
    if (const std::uint64_t more = gain_from(*root); more >= least_gain_of_root) {
      keys.push_back(Catalogue::key_of(*root));
      gain += more;
    } else {
      std::ranges::for_each(newly_reached_, [&](std::uint32_t rank) { reached_.erase(rank); });
    }
  }
  std::ranges::sort(keys);
  return keys;
}

void PageSharer::put_indices_for_ids(std::span<std::byte> own_part) const {
  for (const detail::GroupRecord& group :
       reinterpret_cast<const PageHeader*>(own_part.data())->groups()) {
    auto* column = reinterpret_cast<std::uint64_t*>(&own_part[group.offset_of(detail::Column::id)]);
    for (std::uint64_t& id : std::span(column, group.named_count)) {
      id = index_of_id_.at(id);
    }
  }
}

std::string PageSharer::list_gaps() {
  std::vector<std::uint32_t> ranks(reached_.begin(), reached_.end());
  std::ranges::sort(ranks);
  std::string gaps;
  std::uint64_t taken = 0;
  for (const std::uint32_t rank : ranks) {
    if (in_page_.contains(rank)) {
      ++taken;
    } else {
      detail::write_varint(std::exchange(taken, 0),
                           [&](std::uint8_t byte) { gaps += static_cast<char>(byte); });
    }
  }
  return gaps;
}

WrittenPage PageSharer::write(PagePlan plan) {
  in_page_.clear();
  reached_.clear();
  for (Block* block : plan.blocks) {
    block->rank = 0;
    if (const Block* twin = catalogue_.find(block->hash);
        twin != nullptr && std::ranges::equal(twin->content.bytes, block->content.bytes)) {
      in_page_.emplace(twin->rank, block);
    }
  }
  std::uint64_t gain = 0;
  for (const GroupPlan& group : plan.groups) {
    gain += id_list_ != 0 ? group.named_count * sizeof(Id) : 0;
  }
  const std::vector<std::uint32_t> keys = choose_roots(gain);
  if (gain < least_gain_of_page) {
    return {write_page(std::move(plan))};
  }

  SharedCounts counts;
  for (const auto& [rank, block] : in_page_) {
    if (reached_.contains(rank)) {
      block->rank = rank;
      counts[block->run_type] += block->count();
    }
  }
  WrittenPage page{write_page(std::move(plan))};
  const auto& whole = *reinterpret_cast<const PageHeader*>(page.whole.data());
  page.own_part = own_part_of(whole, counts);
  if (id_list_ != 0) {
    put_indices_for_ids(page.own_part);
    page.id_column = detail::IdColumn::indices;
  }
  const std::string gaps = list_gaps();
  const detail::RecipeHeader header{id_list_, static_cast<std::uint32_t>(page.own_part.size()),
                                    whole.run_count, static_cast<std::uint32_t>(keys.size()),
                                    static_cast<std::uint32_t>(gaps.size())};
  page.recipe = detail::text_of(std::as_bytes(std::span(&header, 1)));
  page.recipe.append(detail::text_of(std::as_bytes(std::span(keys)))).append(gaps);
  return page;
}

}  // namespace worldbake::baker
