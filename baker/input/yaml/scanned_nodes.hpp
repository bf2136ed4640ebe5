#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tsl/robin_map.h>

#include "baker/base/support/limits.hpp"
#include "baker/input/tree/tape.hpp"
#include "baker/input/yaml/plain_tokens.hpp"

namespace worldbake::baker::yaml {

/// Writes the fast scanner's nodes to tapes. It is to the scanner what TreeBuilder is to yaml-cpp:
/// it checks keys, resolves aliases and merge keys, and keeps within the limits. But where that
/// would report a mistake, or nearly would, this throws a Doubt.
///
/// A tape cannot point into another. So a node with an anchor is also kept as a list of steps, and
/// each alias writes those again.
class ScannedNodes {
 public:
  explicit ScannedNodes(std::string_view source) : source_(source) {}

  void null(std::uint32_t offset) { tape_->begin(noted(Step::Kind::null, offset), NodeKind::null); }

  void scalar(std::uint32_t offset, std::string_view text) {
    tape_->scalar(noted(Step::Kind::scalar, offset, text), text);
  }

  void key(std::uint32_t offset, std::string_view text) {
    const std::uint64_t hash = tape_->key(noted(Step::Kind::key, offset, text), text);
    keys_.push_back({hash, offset, static_cast<std::uint32_t>(text.size())});
    ++key_count_;
  }

  /// Begins a collection. Give the result to `end`.
  std::size_t begin(std::uint32_t offset, NodeKind kind) {
    be_sure(++depth_ < limits::nesting);
    tape_->begin(
        noted(kind == NodeKind::mapping ? Step::Kind::mapping : Step::Kind::sequence, offset),
        kind);
    return keys_.size();
  }

  void end(std::size_t first_key);

  /// As `begin` and `end`, for a list whose items are packed. `pack` ends one run of them.
  void begin_packed(std::uint32_t offset);
  void pack();
  void end_packed();

  /// These go before and after a node that has an anchor or a tag. Give the result to the second.
  std::size_t begin_properties(const Properties& properties);
  void end_properties(std::size_t anchor);

  void alias(std::uint32_t offset, std::string_view name);

  /// Has the open mapping take the entries that it lacks from the one of that name, as it ends.
  void merge(std::string_view name);

  /// Whether the open mapping has been given any to merge.
  bool has_merges() const { return !merges_.empty() && merges_.back().depth == depth_; }

  void end_document();
  void fill(Tree& tree);

 private:
  struct Step {
    enum class Kind : std::uint8_t { null, scalar, key, sequence, mapping, end };

    Kind kind;
    bool replaces;
    std::uint32_t offset;
    std::uint32_t text_first;  ///< In `step_texts_`.
    std::uint32_t text_size;
  };

  struct Anchor {
    std::size_t first_step = 0;
    std::size_t end_step = 0;  ///< It is zero until the node has ended.
    /// At least its size and its depth as TreeBuilder counts them, which is before merging.
    std::uint64_t nodes = 0;
    std::size_t levels = 0;
  };

  struct OpenAnchor {
    std::uint64_t aliased_before;
    std::size_t deepest_before;
  };

  struct Key {
    std::uint64_t hash;
    std::uint32_t offset;
    std::uint32_t size;
  };

  struct Merge {
    std::size_t depth;
    Anchor source;
  };

  /// Gives the offset at which the node counts as written.
  std::uint32_t noted(Step::Kind kind, std::uint32_t offset, std::string_view text = {}) {
    return is_noting_ ? note(kind, offset, text) : offset;
  }

  std::uint32_t note(Step::Kind kind, std::uint32_t offset, std::string_view text);
  Anchor use_anchor(std::string_view name);
  std::size_t repeat_node(std::size_t step, std::optional<std::uint32_t> offset = {});
  std::size_t step_after_node(std::size_t step) const;
  std::string text_of(const Step& step);
  void apply_merges(std::size_t first_key);
  bool has_key(std::size_t first_key, std::string_view text) const;

  std::string_view source_;
  TapeWriter outline_;
  TapeWriter items_;
  TapeWriter* tape_ = &outline_;
  std::vector<PackedItems> packed_items_;
  std::uint32_t packed_list_ = 0;
  std::vector<Key> keys_;  ///< Those of the mappings that are open.
  std::size_t depth_ = 0;

  bool is_noting_ = false;  ///< An anchor is open, or properties wait for their node.
  std::optional<Properties> waiting_;
  std::vector<Step> steps_;
  std::string step_texts_;
  std::vector<Anchor> anchors_;
  std::vector<OpenAnchor> open_anchors_;
  tsl::robin_map<std::string_view, std::size_t> anchor_numbers_;
  std::vector<Merge> merges_;

  std::uint64_t key_count_ = 0;  ///< This and the next are for one document.
  std::uint64_t aliased_nodes_ = 0;
  std::uint64_t repeated_bytes_ = 0;
  std::size_t deepest_ = 0;  ///< Within the innermost open anchor.
};

}  // namespace worldbake::baker::yaml
