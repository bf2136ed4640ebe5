#include "baker/input/yaml/tree_builder.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/input/yaml/mapping_keys.hpp"
#include "baker/input/yaml/syntax_errors.hpp"

namespace worldbake::baker::yaml {
namespace {

/// This is more nodes than any file may expand to. Counts stop here, so that they cannot overflow.
constexpr std::uint64_t countless_nodes = std::uint64_t{1} << 38U;

std::uint32_t narrow(std::size_t value) {
  return static_cast<std::uint32_t>(value);
}

NodeRecord record_of(NodeStart start, NodeKind kind) {
  return {.offset = narrow(start.offset), .kind = kind, .replaces = start.replaces};
}

}  // namespace

void TreeBuilder::null(NodeStart start) {
  add_leaf(record_of(start, NodeKind::null), start.anchor);
}

void TreeBuilder::scalar(NodeStart start, std::string_view text) {
  NodeRecord record = record_of(start, NodeKind::scalar);
  record.first = narrow(tree_.scalars.size());
  record.size = narrow(text.size());
  tree_.scalars += text;
  add_leaf(record, start.anchor);
}

void TreeBuilder::merge_key(NodeStart start) {
  const bool is_key = expects_key();
  scalar(start, "<<");
  if (!is_key) {
    return;
  }
  std::optional<std::size_t>& first = frames_.back().merge_key;
  if (first) {
    diagnostics_.error(location_in(tree_.file, start.offset),
                       "duplicate key '<<'; to merge several mappings, write '<<: [*a, *b]'",
                       {{location_in(tree_.file, pending_[*first].offset), "first written here"}});
  } else {
    first = pending_.size() - 1;
  }
  // Only scalar keys count as a mapping's own, so a null key cannot clash with a quoted "<<".
  pending_.back().kind = NodeKind::null;
}

void TreeBuilder::alias(std::size_t offset, std::size_t anchor) {
  if (anchor >= anchors_.size() || anchors_[anchor].nodes == 0) {
    throw Mistake{offset, "this alias is inside the value that it names, so it would never end"};
  }
  const Anchored& target = anchors_[anchor];
  if (target.levels > 0) {
    const std::size_t deepest_level = level_of_next(target.record.kind) + target.levels - 1;
    if (deepest_level > limits::nesting) {
      throw Mistake{offset, fmt::format("with this alias expanded, nesting is deeper than the "
                                        "limit of {} levels",
                                        limits::nesting)};
    }
    reach_level(deepest_level);
  }
  ++counts_.written;
  counts_.expanded += target.nodes;
  if (target.nodes > counts_.largest_alias) {
    counts_.largest_alias = target.nodes;
    counts_.largest_alias_offset = offset;
  }
  if (counts_.expanded > countless_nodes) {
    check_expansion();
  }
  NodeRecord record = target.record;
  record.offset = narrow(offset);
  add(record);
}

void TreeBuilder::begin_collection(NodeStart start, NodeKind kind) {
  if (frames_.size() == limits::nesting) {
    throw explain_deep_nesting(start.offset);
  }
  const std::size_t level = level_of_next(kind);
  frames_.push_back({record_of(start, kind), start.anchor, pending_.size(), counts_.expanded, level,
                     level, std::nullopt});
  ++counts_.written;
  ++counts_.expanded;
}

void TreeBuilder::end_collection() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  NodeRecord record = frame.record;
  record.first = narrow(tree_.records.size());
  if (record.kind == NodeKind::mapping) {
    store_entries(frame);
    record.size = narrow((tree_.records.size() - record.first) / 2);
  } else {
    const auto items = std::span(pending_).subspan(frame.first_child);
    tree_.records.insert(tree_.records.end(), items.begin(), items.end());
    record.size = narrow(items.size());
  }
  pending_.resize(frame.first_child);
  if (frame.merge_key) {
    merging_.push_back(record);
  }
  reach_level(frame.deepest_level);
  remember(frame.anchor,
           {record, counts_.expanded - frame.nodes_before, frame.deepest_level - frame.level + 1});
  add(record);
}

void TreeBuilder::end_document() {
  for (const NodeRecord& key : std::exchange(bad_keys_, {})) {
    report_bad_key(tree_, key, diagnostics_);
  }
  // Merging copies entries, so it waits until the document is known to be within the limit.
  check_expansion();
  const std::uint32_t root = narrow(tree_.records.size());
  tree_.records.push_back(pending_.back());
  tree_.documents.push_back(root);
  resolve_merge_keys(tree_, first_record_, merging_, diagnostics_);

  first_record_ = tree_.records.size();
  pending_.clear();
  anchors_.clear();
  merging_.clear();
  counts_ = {};
}

bool TreeBuilder::expects_key() const {
  return !frames_.empty() && frames_.back().record.kind == NodeKind::mapping &&
         (pending_.size() - frames_.back().first_child) % 2 == 0;
}

std::size_t TreeBuilder::level_of_next(NodeKind kind) const {
  if (frames_.empty()) {
    return 1;
  }
  const Frame& parent = frames_.back();
  if (!parent.merge_key || *parent.merge_key + 1 != pending_.size()) {
    return parent.level + 1;
  }
  return kind == NodeKind::sequence && parent.level > 0 ? parent.level - 1 : parent.level;
}

void TreeBuilder::reach_level(std::size_t level) {
  if (!frames_.empty()) {
    frames_.back().deepest_level = std::max(frames_.back().deepest_level, level);
  }
}

void TreeBuilder::add_leaf(NodeRecord record, std::size_t anchor) {
  ++counts_.written;
  ++counts_.expanded;
  remember(anchor, {record, 1, 0});
  add(record);
}

void TreeBuilder::add(NodeRecord record) {
  if (record.kind != NodeKind::scalar && expects_key()) {
    bad_keys_.push_back(record);
  }
  pending_.push_back(record);
}

void TreeBuilder::remember(std::size_t anchor, Anchored anchored) {
  if (anchor != 0) {
    anchors_.resize(std::max(anchors_.size(), anchor + 1));
    anchors_[anchor] = anchored;
  }
}

void TreeBuilder::store_entries(const Frame& frame) {
  append_unique_entries(tree_, std::span(pending_).subspan(frame.first_child), diagnostics_);
  if (frame.merge_key) {
    tree_.records.push_back(pending_[*frame.merge_key]);
    tree_.records.push_back(pending_[*frame.merge_key + 1]);
  }
}

void TreeBuilder::check_expansion() const {
  const std::uint64_t limit =
      std::max(limits::expanded_nodes, limits::expansion_factor * counts_.written);
  if (counts_.expanded > limit) {
    throw Mistake{counts_.largest_alias_offset,
                  fmt::format("with every alias expanded, this document is past the limit of {}, "
                              "or {} times its written size if that is more; use prefabs for what "
                              "is repeated",
                              counted(limits::expanded_nodes, "node"), limits::expansion_factor)};
  }
}

}  // namespace worldbake::baker::yaml
