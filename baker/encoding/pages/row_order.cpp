#include <algorithm>
#include <array>
#include <bit>
#include <compare>
#include <map>
#include <tuple>

#include <tsl/robin_map.h>

#include "baker/base/support/radix_sort.hpp"
#include "baker/encoding/pages/row.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

/// A block that is smaller than this is not sorted by. Repeating it in a page costs fewer bytes
/// than breaking up the order of the positions does.
constexpr std::uint64_t least_heavy = 256;

void count_user(Block& block) {
  if (block.user_count++ < 2) {
    for (const Link& link : block.content.links) {
      count_user(*link.target);
    }
  }
}

void consider(Block& block, const Block*& heaviest) {
  if (block.weight < least_heavy) {
    return;
  }
  if (block.user_count < 2) {
    for (const Link& link : block.content.links) {
      consider(*link.target, heaviest);
    }
  } else if (heaviest == nullptr ||
             std::tie(block.weight, block.hash) > std::tie(heaviest->weight, heaviest->hash)) {
    heaviest = &block;
  }
}

std::uint64_t hash_of(const Block* block) {
  return block != nullptr ? block->hash : 0;
}

/// Objects with the same kinds of component, or nearly, mostly come from related prefabs.
std::strong_ordering compare_kinds_of_component(const Block* left, const Block* right) {
  if (left == right || left == nullptr || right == nullptr) {
    return static_cast<int>(left != nullptr) <=> static_cast<int>(right != nullptr);
  }
  return std::lexicographical_compare_three_way(
      left->content.links.begin(), left->content.links.end(), right->content.links.begin(),
      right->content.links.end(), [](const Link& one, const Link& other) {
        return one.target->run_type <=> other.target->run_type;
      });
}

/// A hash that orders scenery which stands in the same place.
std::uint64_t content_hash(const Row& row) {
  const auto hash_bytes = [](const auto& value) {
    return detail::hash(std::as_bytes(std::span(&value, 1)));
  };
  return detail::hash_numbers({row.fields().hash(), hash_of(row.tags), hash_of(row.components),
                               hash_bytes(row.position), hash_bytes(row.rotation),
                               hash_bytes(row.scale), row.parent().value, hash_bytes(row.radius),
                               hash_bytes(row.is_dormant())});
}

/// Ranks the families that are tied together by objects with no id, parents first and otherwise in
/// order of content. Two that are alike in every way then give the same links in either order.
void rank_unnamed_families(std::span<Row> rows) {
  using Hashed = std::pair<std::uint64_t, Row*>;
  tsl::robin_pg_map<const PackedObject*, std::vector<Hashed>> children;
  std::vector<Hashed> pending;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    const PackedObject& object = *row->object;
    if (row->id || row->link_count == 0) {
      continue;
    }
    std::uint64_t hash =
        detail::hash_numbers({content_hash(*row), row->type->name_hash,
                              detail::hash(std::as_bytes(std::span(*row->origin)))});
    std::ranges::sort(children[&object]);
    for (const auto& [of_child, child] : children[&object]) {
      hash = detail::hash_numbers({hash, of_child});
    }
    const bool is_under_scenery = object.family_parent() != nullptr && !object.parent->has_id();
    (is_under_scenery ? children[object.parent] : pending).emplace_back(hash, &*row);
  }
  std::ranges::sort(pending);
  for (std::uint32_t rank = 1; !pending.empty(); ++rank) {
    Row& row = *pending.back().second;
    pending.pop_back();
    row.family_rank = rank;
    pending.insert(pending.end(), children[row.object].begin(), children[row.object].end());
  }
}

/// Compares rows by the properties that count before their positions do.
std::partial_ordering compare_kinds(const Row& left, const Row& right) {
  if (left.origin != right.origin) {
    return *left.origin <=> *right.origin;
  }
  if (left.type != right.type) {
    return left.type->name_hash <=> right.type->name_hash;
  }
  const auto order = compare_kinds_of_component(left.components, right.components);
  return std::is_neq(order) ? order
                            : hash_of(left.heaviest_shared) <=> hash_of(right.heaviest_shared);
}

bool precedes_in_kind(const Row* left, const Row* right) {
  const auto key = [](const Row* row) {
    return std::tie(row->position.x, row->position.y, row->position.z, row->id.value);
  };
  return key(left) != key(right) ? key(left) < key(right)
                                 : std::pair(content_hash(*left), left->family_rank) <
                                       std::pair(content_hash(*right), right->family_rank);
}

/// A row's index, under bits that are in the order of its x. Nearly all rows of a kind differ in x.
std::uint64_t sort_key(const Row& row, std::uint32_t index) {
  constexpr std::uint32_t sign = 0x8000'0000;
  const auto bits = std::bit_cast<std::uint32_t>(row.position.x + 0.0F);  // This turns -0 into 0.
  return std::uint64_t{(bits & sign) != 0 ? ~bits : bits | sign} << 32U | index;
}

struct PrecedesAsKind {
  bool operator()(const Row* left, const Row* right) const {
    return std::is_lt(compare_kinds(*left, *right));
  }
};

/// The sort keys of the rows of each kind, by the first such row.
using Kinds = std::map<const Row*, std::vector<std::uint64_t>, PrecedesAsKind>;

Kinds group_by_kind(std::span<const Row> rows) {
  Kinds kinds;
  // A row is mostly of the same kind as the last one of its type.
  std::array<Kinds::value_type*, 64> recent{};
  for (std::uint32_t index = 0; index < rows.size(); ++index) {
    const Row& row = rows[index];
    Kinds::value_type*& kind = recent[row.type->number % recent.size()];
    if (kind == nullptr || std::is_neq(compare_kinds(*kind->first, row))) {
      kind = &*kinds.try_emplace(&row).first;
    }
    kind->second.push_back(sort_key(row, index));
  }
  return kinds;
}

/// Puts the row with the index `order[n]` at `n`, with no second copy of the rows.
void rearrange(std::span<Row> rows, std::vector<std::uint32_t> order) {
  for (std::uint32_t start = 0; start < rows.size(); ++start) {
    const Row first = rows[start];
    std::uint32_t place = start;
    while (order[place] != start) {
      rows[place] = rows[order[place]];
      place = std::exchange(order[place], place);
    }
    rows[place] = first;
    order[place] = place;
  }
}

}  // namespace

void order_rows(std::vector<Row>& rows) {
  rank_unnamed_families(rows);
  for (const Row& row : rows) {
    row.for_each_block([](Block* block) { count_user(*block); });
  }
  for (Row& row : rows) {
    row.for_each_block([&](Block* block) { consider(*block, row.heaviest_shared); });
  }
  const auto index_in = [](std::uint64_t key) { return static_cast<std::uint32_t>(key); };
  std::vector<std::uint32_t> order;
  order.reserve(rows.size());
  for (auto& [first, keys] : group_by_kind(rows)) {
    radix_sort(keys, [&](std::uint64_t left, std::uint64_t right) {
      return precedes_in_kind(&rows[index_in(left)], &rows[index_in(right)]);
    });
    std::ranges::transform(std::exchange(keys, {}), std::back_inserter(order), index_in);
  }
  rearrange(rows, std::move(order));
}

}  // namespace worldbake::baker
