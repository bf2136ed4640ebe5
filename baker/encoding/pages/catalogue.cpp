#include "baker/encoding/pages/catalogue.hpp"

#include <algorithm>
#include <map>

#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/shared_records.hpp"

namespace worldbake::baker {
namespace {

/// Less than this does not repay the naming of a root.
constexpr std::uint64_t least_weight = 48;

/// Strings go in alphabetical order, in which they compress best, and roots in order of key.
std::strong_ordering compare_content(const Block* left, const Block* right) {
  if (left == right || left->run_type != right->run_type) {
    return left->run_type <=> right->run_type;
  }
  if (left->run_type == detail::SharedValues::run_of_roots) {
    return Catalogue::key_of(*left) <=> Catalogue::key_of(*right);
  }
  if (const auto order = left->bare_bytes() <=> right->bare_bytes(); std::is_neq(order)) {
    return order;
  }
  const std::span<const Link> others = right->content.links;
  return std::lexicographical_compare_three_way(
      left->content.links.begin(), left->content.links.end(), others.begin(), others.end(),
      [](const Link& one, const Link& other) {
        return one.at != other.at ? one.at <=> other.at : compare_content(one.target, other.target);
      });
}

}  // namespace

Catalogue::Catalogue(const TypedTraits& declared, std::uint32_t page_size) {
  // Two roots may have one key. A page could then name neither.
  std::map<std::uint32_t, Block*> by_key;
  for (const auto& [traits, type] : declared) {
    Block* root = encode(*traits, type);
    if (root != nullptr && root->weight >= least_weight && root->weight <= page_size / 2) {
      Block*& known = by_key.try_emplace(key_of(*root), root).first->second;
      known = known == root ? root : nullptr;
    }
  }
  std::vector<Block*> all;
  for (const auto& [key, root] : by_key) {
    if (root != nullptr) {
      add(*root, all);
    }
  }
  std::ranges::sort(all, [](const Block* left, const Block* right) {
    return std::is_lt(compare_content(left, right));
  });
  for (Block* block : all) {
    blocks_.push_back(block);
    block->rank = static_cast<std::uint32_t>(blocks_.size());
  }
}

Block* Catalogue::encode(const Traits& traits, const Type* type) {
  const auto [known, is_new] = encoded_.try_emplace(&traits);
  if (is_new) {
    known.value() = encoder_.encode_root(traits, type);
  }
  return known->second;
}

void Catalogue::add(Block& block, std::vector<Block*>& all) {
  if (by_hash_.emplace(block.hash, &block).second) {
    all.push_back(&block);
    for (const Link& link : block.content.links) {
      add(*link.target, all);
    }
  }
}

const Block* Catalogue::root_of(const Traits& traits, const Type& type) {
  const Block* root = encode(traits, &type);
  return root != nullptr && root->rank != 0 ? root : nullptr;
}

const Block* Catalogue::find(std::uint64_t hash) const {
  const auto found = by_hash_.find(hash);
  return found != by_hash_.end() ? found->second : nullptr;
}

}  // namespace worldbake::baker
