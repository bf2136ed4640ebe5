#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <tsl/robin_set.h>

#include "baker/base/support/arena.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {

struct Block;

/// A place in some bytes that is to point at a block, once both have a place in a page.
struct Link {
  std::uint32_t at = 0;
  Block* target = nullptr;

  bool operator==(const Link&) const = default;
};

/// Encoded values, with zeros where their links will go.
struct Encoded {
  detail::Bytes bytes;
  std::span<const Link> links;

  /// A hash of the content, and of all the blocks that it points at.
  std::uint64_t hash() const;
};

/// Something that an offset points at: a string, a list's items, a boxed value or a component.
struct Block {
  std::uint64_t run_type = 0;
  std::uint32_t stride = 0;
  Encoded content;
  std::uint64_t hash = 0;
  std::uint64_t weight = 0;      ///< Its size with all that it reaches, shared or not.
  std::uint32_t user_count = 0;  ///< This is for ordering rows, and is exact up to two.
  /// Its place in the Catalogue if it is there, or if the page that is being written takes it from
  /// there. Otherwise it is zero.
  std::uint32_t rank = 0;

  // The members in this group are for the page that is being filled.
  std::uint32_t page = detail::no_index;  ///< The last page that took the block.
  std::uint32_t run = 0;
  std::uint32_t offset = 0;  ///< The block's offset from the start of that page.

  std::uint32_t count() const { return static_cast<std::uint32_t>(content.bytes.size() / stride); }

  /// The bytes, and of a string only its UTF-8.
  std::string_view bare_bytes() const;
};

/// Keeps one block for each distinct content.
class BlockTable {
 public:
  explicit BlockTable(Arena& arena) : arena_(arena) {}

  /// Returns the block with this content, and copies `content` if it is new.
  Block* add(std::uint64_t run_type, std::uint32_t stride, Encoded content);

 private:
  struct HashOf {
    std::size_t operator()(const Block* block) const { return block->hash; }
  };
  struct HaveSameContent {
    bool operator()(const Block* left, const Block* right) const;
  };

  Arena& arena_;
  tsl::robin_set<Block*, HashOf, HaveSameContent> blocks_;
};

}  // namespace worldbake::baker
