#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/source_file.hpp"
#include "baker/base/support/members.hpp"

namespace worldbake::baker {

enum class NodeKind : std::uint8_t { null, scalar, sequence, mapping };

/// How a Tree stores one node. Only front ends touch these; everything else reads through Node.
struct NodeRecord {
  /// Where the node is written. An empty value is just after its `:` or `-`.
  std::uint32_t offset = 0;
  std::uint32_t first = 0;  ///< Index of its text in `Tree::scalars`, or of its first child.
  std::uint32_t size = 0;   ///< Bytes of text, items of a sequence, or entries of a mapping.
  NodeKind kind = NodeKind::null;
  bool replaces = false;  ///< It is tagged `!replace`.
  /// Zero means the tree's own file. Any other number is a place in `other_files`, counted from 1.
  std::uint16_t file = 0;
};

/// Some items of a list of objects, held as a tape, which takes a quarter of the memory of their
/// nodes.
///
/// This is the trap of this code base. The fast scanner packs the long `objects` lists of levels
/// and chunks, and `Node::items()` does not see packed items. Code that reads such a list must also
/// read `Node::packed_items()`. Building the objects then empties the tapes, even in a const Tree,
/// so that a large world is never in memory twice. So the items can be built only once, and code
/// that runs later must use the built objects.
struct PackedItems {
  std::uint32_t list = 0;  ///< The offset at which the list is written.
  std::string tape;

  static auto members(auto& self) { return tie_members<2>(self); }
};

/// The documents of one source file, as untyped nodes. This is what a front end hands on.
///
/// A collection's children are consecutive records; a mapping's alternate key and value. Keys are
/// scalars, and unique in their mapping. Aliases and merge keys are already resolved.
struct Tree {
  SourceFile file;
  std::vector<NodeRecord> records;
  std::vector<std::uint32_t> documents;  ///< Each document's root, as an index into `records`.
  std::string scalars;
  std::vector<const SourceFile*> other_files;  ///< For a tree that is made from several files.

  /// These are in the order of the source. Building their objects empties them.
  mutable std::vector<PackedItems> packed_items{};
};

struct Entry;
template <class Child>
class Children;

/// A view of one node. It lives as long as its Tree, which must not move.
class Node {
 public:
  Node(const Tree& tree, std::size_t index) : tree_(&tree), record_(&tree.records[index]) {}

  NodeKind kind() const { return record_->kind; }
  bool is_null() const { return kind() == NodeKind::null; }
  bool is_scalar() const { return kind() == NodeKind::scalar; }
  bool is_sequence() const { return kind() == NodeKind::sequence; }
  bool is_mapping() const { return kind() == NodeKind::mapping; }
  bool replaces() const { return record_->replaces; }

  Location location() const {
    const std::size_t file = record_->file;
    return {file == 0 ? &tree_->file : tree_->other_files[file - 1], record_->offset};
  }

  /// A scalar's text. It is empty for any other node.
  std::string_view text() const {
    return is_scalar() ? std::string_view(tree_->scalars.data() + record_->first, record_->size)
                       : std::string_view();
  }

  /// How many items or entries a collection has. It is zero for any other node.
  std::size_t size() const { return is_sequence() || is_mapping() ? record_->size : 0; }

  /// An item of a sequence; `index` must be less than `size()`.
  Node operator[](std::size_t index) const { return {*tree_, record_->first + index}; }

  /// A sequence's items, except for those that are packed. Any other node has none.
  Children<Node> items() const;

  /// The packed items of a sequence. A level's or a chunk's `objects` may be here, in place of
  /// `items()`.
  std::span<PackedItems> packed_items() const;

  /// A mapping's entries. Any other node has none.
  Children<Entry> entries() const;

  /// The value of `key`, if this is a mapping that has it.
  std::optional<Node> find(std::string_view key) const;

 private:
  const Tree* tree_;
  const NodeRecord* record_;
};

/// One key of a mapping, with its value.
struct Entry {
  Node key;
  Node value;

  Entry(const Tree& tree, std::size_t index) : key(tree, index), value(tree, index + 1) {}
};

/// The items or entries of a collection, for a range-based `for`.
template <class Child>
class Children {
  static constexpr std::size_t records_each = std::is_same_v<Child, Entry> ? 2 : 1;

 public:
  struct Iterator {
    using difference_type = std::ptrdiff_t;
    using value_type = Child;

    const Tree* tree;
    std::size_t index;

    Child operator*() const { return {*tree, index}; }
    void operator++(int) { ++*this; }

    Iterator& operator++() {
      index += records_each;
      return *this;
    }

    bool operator==(const Iterator&) const = default;
  };

  Children(const Tree* tree, std::size_t first, std::size_t count)
      : begin_{tree, first}, end_{tree, first + count * records_each} {}

  Iterator begin() const { return begin_; }
  Iterator end() const { return end_; }

 private:
  Iterator begin_;
  Iterator end_;
};

inline Children<Node> Node::items() const {
  return {tree_, record_->first, is_sequence() ? size() : 0};
}

inline std::span<PackedItems> Node::packed_items() const {
  const auto first =
      std::ranges::lower_bound(tree_->packed_items, record_->offset, {}, &PackedItems::list);
  const auto last =
      std::ranges::upper_bound(tree_->packed_items, record_->offset, {}, &PackedItems::list);
  return {first, is_sequence() ? last : first};
}

inline Children<Entry> Node::entries() const {
  return {tree_, record_->first, is_mapping() ? size() : 0};
}

inline std::optional<Node> Node::find(std::string_view key) const {
  for (const Entry entry : entries()) {
    if (entry.key.text() == key) {
      return entry.value;
    }
  }
  return std::nullopt;
}

}  // namespace worldbake::baker
