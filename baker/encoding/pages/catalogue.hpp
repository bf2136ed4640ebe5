#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/encoding/pages/value_encoder.hpp"

namespace worldbake::baker {

/// The values that pages could share: all that the world's prefabs and types give to objects, as
/// blocks. worldbake/detail/shared_records.hpp explains the words.
///
/// It is made from the declarations alone, so a partial rebake has the same one as a full bake.
/// Only what some chunk uses goes into the manifest. A chunk's file must depend on nothing here but
/// its own roots, so blocks are ranked by their content, and any two keep their order whatever else
/// is in the catalogue.
class Catalogue {
 public:
  /// A prefab whose values would take more than half a page is left out. Sharing would keep them in
  /// memory for good, and they seldom recur.
  Catalogue(const TypedTraits& declared, std::uint32_t page_size);

  /// The root that has just these traits' values, or null. Only one thread at a time may call this.
  const Block* root_of(const Traits& traits, const Type& type);

  /// The block with this hash, or null.
  const Block* find(std::uint64_t hash) const;

  /// The blocks in order of `Block::rank`, which starts at 1.
  std::span<const Block* const> blocks() const { return blocks_; }

  /// What a page calls a root.
  static std::uint32_t key_of(const Block& root) { return static_cast<std::uint32_t>(root.hash); }

 private:
  Block* encode(const Traits& traits, const Type* type);
  void add(Block& block, std::vector<Block*>& all);

  Arena arena_;
  ValueEncoder encoder_{arena_};
  tsl::robin_pg_map<const Traits*, Block*> encoded_;
  tsl::robin_map<std::uint64_t, const Block*> by_hash_;
  std::vector<const Block*> blocks_;
};

/// Calls `enter(const Block&)` for each block that `from` reaches. It goes on into that block only
/// if the call returns true.
template <class Enter>
void walk_from(const Block& from, Enter enter) {
  for (const Link& link : from.content.links) {
    if (enter(*link.target)) {
      walk_from(*link.target, enter);
    }
  }
}

}  // namespace worldbake::baker
