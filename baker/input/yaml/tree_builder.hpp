#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/tree/tree.hpp"

namespace worldbake::baker::yaml {

/// What every node has, whatever its kind.
struct NodeStart {
  std::size_t offset = 0;
  /// Zero means no anchor. A parser numbers each document's anchors from 1.
  std::size_t anchor = 0;
  bool replaces = false;
};

/// Fills a Tree from the events of any YAML parser: resolves aliases and merge keys, checks keys,
/// and enforces the limits on nesting and expansion.
///
/// A bad entry of a mapping is reported and left out. Anything worse throws a Mistake, after which
/// the builder must not be used.
class TreeBuilder {
 public:
  TreeBuilder(Tree& tree, Diagnostics& diagnostics) : tree_(tree), diagnostics_(diagnostics) {}

  void null(NodeStart start);
  void scalar(NodeStart start, std::string_view text);

  /// Adds an unquoted `<<`, which is a merge key where a key is due, and text elsewhere.
  void merge_key(NodeStart start);

  /// `anchor` must have been given to an earlier node of this document.
  void alias(std::size_t offset, std::size_t anchor);

  /// Starts a sequence or a mapping, whose children follow until the matching `end_collection`.
  void begin_collection(NodeStart start, NodeKind kind);
  void end_collection();

  /// Call this after each document's one root node.
  void end_document();

 private:
  /// A collection that has not ended yet.
  struct Frame {
    NodeRecord record;
    std::size_t anchor;
    std::size_t first_child;     ///< Index into `pending_`.
    std::uint64_t nodes_before;  ///< The value of `Counts::expanded` when the collection began.
    std::size_t level;           ///< 1 for the root. What is merged is level with its target.
    std::size_t deepest_level;   ///< Of any collection in it, with aliases expanded.
    std::optional<std::size_t> merge_key;  ///< Index into `pending_`.
  };

  /// A node that an alias may name.
  struct Anchored {
    NodeRecord record;
    /// The node's size with aliases expanded. It is zero until the node has ended.
    std::uint64_t nodes = 0;
    std::size_t levels = 0;
  };

  struct Counts {
    std::uint64_t written = 0;
    std::uint64_t expanded = 0;
    std::uint64_t largest_alias = 0;
    std::size_t largest_alias_offset = 0;
  };

  bool expects_key() const;
  std::size_t level_of_next(NodeKind kind) const;
  void reach_level(std::size_t level);
  void add_leaf(NodeRecord record, std::size_t anchor);
  void add(NodeRecord record);
  void remember(std::size_t anchor, Anchored anchored);
  void store_entries(const Frame& frame);
  void check_expansion() const;

  Tree& tree_;
  Diagnostics& diagnostics_;
  std::vector<Frame> frames_;
  std::vector<NodeRecord> pending_;  ///< The children of all open collections, outermost first.
  std::vector<Anchored> anchors_;
  std::vector<NodeRecord> merging_;  ///< This document's mappings that have a merge key.
  std::size_t first_record_ = 0;     ///< Where this document starts in `Tree::records`.
  Counts counts_;

  /// These are reported only once the document has ended, because an unclosed bracket makes good
  /// keys look bad.
  std::vector<NodeRecord> bad_keys_;
};

}  // namespace worldbake::baker::yaml
