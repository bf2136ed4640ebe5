#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/input/tree/tree.hpp"
#include "baker/input/yaml/masked_text.hpp"
#include "baker/input/yaml/mistake.hpp"
#include "baker/input/yaml/tags.hpp"
#include "baker/input/yaml/tree_builder.hpp"

namespace worldbake::baker::yaml {

/// Stands between yaml-cpp and a TreeBuilder. It compares each event with the source text, to
/// correct what yaml-cpp reports wrongly and to catch what it should not have accepted.
///
/// Offsets are in the source. Any method may throw a Mistake.
class EventChecker {
 public:
  EventChecker(Tree& tree, MaskedText& masked, Diagnostics& diagnostics);

  void begin_document(std::size_t offset);
  void end_document();
  void null(NodeStart start);
  void scalar(NodeStart start, std::string_view tag_name, std::string_view value);
  void alias(std::size_t offset, std::size_t anchor);
  void begin_collection(NodeStart start, std::string_view tag_name, NodeKind kind, bool is_flow);
  void end_collection();

  /// The mistakes that did not stop the parser, but made the tree say something that was not meant.
  const std::vector<Mistake>& misreadings() const { return misreadings_; }

 private:
  /// What the next node is to its parent.
  enum class Role { root, item, key, value };

  struct Parent {
    Role next = Role::root;
    bool in_flow = false;
    std::size_t offset = 0;  ///< The offset of a sequence, or of a mapping's latest key.
  };

  void advance(std::size_t offset);
  Tag read_tag(NodeStart& start, std::string_view tag_name);
  std::string_view checked_quote(std::size_t opening) const;
  void missing_key(NodeStart start);
  std::size_t place_empty_value(std::size_t next);

  const SourceFile& file_;
  std::string_view text_;
  MaskedText& masked_;
  Diagnostics& diagnostics_;
  TreeBuilder builder_;
  Parent parent_;
  std::vector<Parent> ancestors_;
  std::vector<Mistake> misreadings_;
  bool has_document_ = false;
};

}  // namespace worldbake::baker::yaml
