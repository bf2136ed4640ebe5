#include "baker/layout/row_order.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "baker/support/limits.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

/// Below this, a block costs a page less than sorting by it costs the compression of positions.
constexpr std::uint64_t least_heavy = 256;

std::uint64_t weigh(Block& block) {
  if (block.weight == 0) {
    block.weight = block.content.bytes.size();
    for (const Link& link : block.content.links) {
      block.weight = std::min(block.weight + weigh(*link.target), limits::object_bytes);
    }
  }
  return block.weight;
}

void count_user(Block& block) {
  if (block.user_count++ < 2) {
    for (const Link& link : block.content.links) {
      count_user(*link.target);
    }
  }
}

void consider(Block& block, const Block*& heaviest) {
  const std::uint64_t weight = weigh(block);
  if (weight < least_heavy) {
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

/// Tells apart the scenery that stands in one place.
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

bool precedes(const Row& left, const Row& right) {
  if (left.origin != right.origin) {
    return left.origin < right.origin;
  }
  if (left.object->type != right.object->type) {
    return left.object->type->name_hash < right.object->type->name_hash;
  }
  if (const auto order = compare_kinds_of_component(left.components, right.components);
      std::is_neq(order)) {
    return std::is_lt(order);
  }
  const auto key = [](const Row& row) {
    return std::tuple(hash_of(row.heaviest_shared), row.position.x, row.position.y, row.position.z,
                      row.object->id.value);
  };
  return key(left) != key(right) ? key(left) < key(right)
                                 : content_hash(left) < content_hash(right);
}

}  // namespace

void order_rows(std::vector<Row>& rows) {
  for (const Row& row : rows) {
    row.for_each_block([](Block* block) { count_user(*block); });
  }
  for (Row& row : rows) {
    row.for_each_block([&](Block* block) { consider(*block, row.heaviest_shared); });
  }
  std::ranges::sort(rows, precedes);
}

}  // namespace worldbake::baker
