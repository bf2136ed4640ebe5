#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "baker/input/tree/tree.hpp"

namespace worldbake::baker {

/// Adds documents to a Tree, node by node. In a mapping, nodes alternate key and value.
///
/// Nesting or size past the limits throws a Damage.
class TreeWriter {
 public:
  explicit TreeWriter(Tree& tree) : tree_(tree) {}

  /// Says where the nodes that follow are written, which may be in any file that outlives the tree.
  TreeWriter& at(Location place);
  TreeWriter& at(std::size_t offset) {
    return at({&tree_.file, static_cast<std::uint32_t>(offset)});
  }

  void null() { add({offset_, 0, 0, NodeKind::null, false, file_}); }
  TreeWriter& scalar(std::string_view text);
  TreeWriter& key(std::string_view text) { return scalar(text); }

  /// Starts a sequence or a mapping, whose children follow until the matching `end`.
  void begin(NodeKind kind);
  void end();

  /// Tags the node that was completed last as `!replace`.
  void mark_as_replacing() { (open_.empty() ? tree_.records : pending_).back().replaces = true; }

  template <class WriteChildren>
  void mapping(const WriteChildren& write_children) {
    begin(NodeKind::mapping);
    write_children();
    end();
  }

  template <class WriteChildren>
  void sequence(const WriteChildren& write_children) {
    begin(NodeKind::sequence);
    write_children();
    end();
  }

 private:
  void add(const NodeRecord& record);

  Tree& tree_;
  Location place_;
  std::uint32_t offset_ = 0;
  std::uint16_t file_ = 0;
  std::vector<NodeRecord> pending_;  ///< Each open collection, followed by its children so far.
  std::vector<std::size_t> open_;    ///< Indices into `pending_`.
};

}  // namespace worldbake::baker
