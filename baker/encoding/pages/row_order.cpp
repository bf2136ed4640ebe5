#include <algorithm>
#include <compare>
#include <map>
#include <tuple>

#include <tsl/robin_map.h>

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
  const Traits& traits = row.object->traits;
  return detail::hash_numbers({row.fields.hash(), hash_of(row.tags), hash_of(row.components),
                               hash_bytes(row.position), hash_bytes(row.rotation),
                               hash_bytes(row.scale), row.parent.value, hash_bytes(traits.radius),
                               hash_bytes(traits.is_dormant)});
}

/// Ranks the families that are tied together by objects with no id, parents first and otherwise in
/// order of content. Two that are alike in every way then give the same links in either order.
void rank_unnamed_families(std::span<Row> rows) {
  using Hashed = std::pair<std::uint64_t, Row*>;
  tsl::robin_pg_map<const Object*, std::vector<Hashed>> children;
  std::vector<Hashed> pending;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    const Object& object = *row->object;
    if (object.id || row->link_count == 0) {
      continue;
    }
    std::uint64_t hash =
        detail::hash_numbers({content_hash(*row), object.type->name_hash,
                              detail::hash(std::as_bytes(std::span(row->origin)))});
    std::ranges::sort(children[&object]);
    for (const auto& [of_child, child] : children[&object]) {
      hash = detail::hash_numbers({hash, of_child});
    }
    const bool is_under_scenery = object.parent != nullptr && !object.parent->id;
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
  const auto where = [](const Row& row) {
    return std::tie(row.origin, row.object->type->name_hash);
  };
  if (const auto order = where(left) <=> where(right); std::is_neq(order)) {
    return order;
  }
  const auto order = compare_kinds_of_component(left.components, right.components);
  return std::is_neq(order) ? order
                            : hash_of(left.heaviest_shared) <=> hash_of(right.heaviest_shared);
}

bool precedes_in_kind(const Row* left, const Row* right) {
  const auto key = [](const Row* row) {
    return std::tie(row->position.x, row->position.y, row->position.z, row->object->id.value);
  };
  return key(left) != key(right) ? key(left) < key(right)
                                 : std::pair(content_hash(*left), left->family_rank) <
                                       std::pair(content_hash(*right), right->family_rank);
}

/// Appends the rows of one kind, sorted. Nearly all rows differ in x, so x is compared first.
void append_in_order(std::span<const Row* const> kind, std::vector<Row>& ordered) {
  std::vector<std::pair<float, const Row*>> keys;
  keys.reserve(kind.size());
  for (const Row* row : kind) {
    keys.emplace_back(row->position.x, row);
  }
  std::ranges::sort(keys, [](const auto& left, const auto& right) {
    return left.first != right.first ? left.first < right.first
                                     : precedes_in_kind(left.second, right.second);
  });
  for (const auto& [x, row] : keys) {
    ordered.push_back(*row);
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
  const auto precedes = [](const Row* left, const Row* right) {
    return std::is_lt(compare_kinds(*left, *right));
  };
  std::map<const Row*, std::vector<const Row*>, decltype(precedes)> kinds;
  for (const Row& row : rows) {
    kinds[&row].push_back(&row);
  }
  std::vector<Row> ordered;
  ordered.reserve(rows.size());
  for (const auto& [first, kind] : kinds) {
    append_in_order(kind, ordered);
  }
  rows = std::move(ordered);
}

}  // namespace worldbake::baker
