#include "baker/input/yaml/scanned_nodes.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace worldbake::baker::yaml {
namespace {

constexpr std::size_t no_anchor = SIZE_MAX;

/// Aliases may repeat this many times what is written. yaml-cpp is left what repeats more, since it
/// shares the nodes.
constexpr std::uint64_t most_repeats = 10;
static_assert(most_repeats < limits::expansion_factor);

/// A mapping's keys are searched one by one for each that is merged.
constexpr std::size_t most_keys_with_merges = 256;

template <class Key>
bool have_distinct_hashes(std::span<Key> keys) {
  std::uint64_t seen = 0;
  std::uint64_t seen_twice = 0;
  for (const Key& key : keys) {
    seen_twice |= seen & (std::uint64_t{1} << (key.hash >> 58U));
    seen |= std::uint64_t{1} << (key.hash >> 58U);
  }
  if (seen_twice == 0) {
    return true;
  }
  std::ranges::sort(keys, {}, &Key::hash);
  return std::ranges::adjacent_find(keys, {}, &Key::hash) == keys.end();
}

}  // namespace

void ScannedNodes::end(std::size_t first_key) {
  if (has_merges()) [[unlikely]] {
    apply_merges(first_key);
  }
  be_sure(have_distinct_hashes(std::span(keys_).subspan(first_key)));
  keys_.resize(first_key);
  noted(Step::Kind::end, 0);
  tape_->end();
  --depth_;
}

// Packed items are found by their list's offset, which an alias would give a second list too.
void ScannedNodes::begin_packed(std::uint32_t offset) {
  be_sure(!is_noting_);
  begin(offset, NodeKind::sequence);
  packed_list_ = offset;
  tape_ = &items_;
}

void ScannedNodes::pack() {
  packed_items_.push_back({packed_list_, items_.take()});
}

void ScannedNodes::end_packed() {
  tape_ = &outline_;
  end(keys_.size());
}

std::size_t ScannedNodes::begin_properties(const Properties& properties) {
  be_sure(!waiting_);
  waiting_ = properties;
  is_noting_ = true;
  if (properties.anchor.empty()) {
    return no_anchor;
  }
  open_anchors_.push_back({aliased_nodes_, std::exchange(deepest_, depth_)});
  anchors_.push_back({steps_.size()});
  return anchor_numbers_[properties.anchor] = anchors_.size() - 1;
}

void ScannedNodes::end_properties(std::size_t anchor) {
  if (anchor == no_anchor) {
    return;
  }
  const OpenAnchor open = open_anchors_.back();
  open_anchors_.pop_back();
  Anchor& ended = anchors_[anchor];
  ended.end_step = steps_.size();
  ended.nodes = ended.end_step - ended.first_step + aliased_nodes_ - open.aliased_before;
  ended.levels = deepest_ - depth_;
  deepest_ = std::max(deepest_, open.deepest_before);
  is_noting_ = !open_anchors_.empty();
}

std::uint32_t ScannedNodes::note(Step::Kind kind, std::uint32_t offset, std::string_view text) {
  const Properties properties = std::exchange(waiting_, {}).value_or(Properties{offset});
  if (properties.replaces) {
    tape_->tag_as_replacing();
  }
  is_noting_ = !open_anchors_.empty();
  if (is_noting_) {
    steps_.push_back({kind, properties.replaces, properties.offset,
                      static_cast<std::uint32_t>(step_texts_.size()),
                      static_cast<std::uint32_t>(text.size())});
    step_texts_ += text;
    deepest_ = std::max(deepest_, depth_);
  }
  return properties.offset;
}

ScannedNodes::Anchor ScannedNodes::use_anchor(std::string_view name) {
  const auto found = anchor_numbers_.find(name);
  be_sure(found != anchor_numbers_.end() && !waiting_);
  const Anchor anchor = anchors_[found->second];
  aliased_nodes_ += anchor.nodes + 2;  // A merge also has its key, and may have a list.
  deepest_ = std::max(deepest_, depth_ + anchor.levels);
  be_sure(anchor.end_step != 0 && depth_ + anchor.levels + 1 < limits::nesting &&
          aliased_nodes_ <= std::max(limits::expanded_nodes / 2, most_repeats * key_count_));
  return anchor;
}

void ScannedNodes::alias(std::uint32_t offset, std::string_view name) {
  repeat_node(use_anchor(name).first_step, offset);
}

void ScannedNodes::merge(std::string_view name) {
  const Anchor source = use_anchor(name);
  be_sure(steps_[source.first_step].kind == Step::Kind::mapping);
  merges_.push_back({depth_, source});
}

// This is a copy, because writing it may add to the texts.
std::string ScannedNodes::text_of(const Step& step) {
  constexpr std::uint64_t always_allowed = std::uint64_t{1} << 24U;
  repeated_bytes_ += step.text_size + sizeof(Step);
  be_sure(repeated_bytes_ <=
          std::clamp(most_repeats * source_.size(), always_allowed, limits::file_bytes));
  return step_texts_.substr(step.text_first, step.text_size);
}

/// Writes the node or the key that starts at `step` again, and returns the step after it. Only the
/// node itself moves to `offset`, and not what is in it.
std::size_t ScannedNodes::repeat_node(std::size_t step, std::optional<std::uint32_t> offset) {
  const Step node = steps_[step++];
  const std::string text = text_of(node);
  const std::uint32_t place = offset.value_or(node.offset);
  if (node.replaces) {
    begin_properties({place, {}, true});
  }
  if (node.kind == Step::Kind::null) {
    null(place);
  } else if (node.kind == Step::Kind::scalar) {
    scalar(place, text);
  } else if (node.kind == Step::Kind::key) {
    key(place, text);
    --key_count_;
  } else {
    const std::size_t first_key =
        begin(place, node.kind == Step::Kind::mapping ? NodeKind::mapping : NodeKind::sequence);
    while (steps_[step].kind != Step::Kind::end) {
      step = repeat_node(step);
    }
    end(first_key);
    ++step;
  }
  return step;
}

std::size_t ScannedNodes::step_after_node(std::size_t step) const {
  std::size_t open = 0;
  do {
    const Step::Kind kind = steps_[step++].kind;
    open += kind == Step::Kind::sequence || kind == Step::Kind::mapping ? 1 : 0;
    open -= kind == Step::Kind::end ? 1 : 0;
  } while (open != 0);
  return step;
}

// A mapping's own entries come first, and then what they lack of each source in turn.
void ScannedNodes::apply_merges(std::size_t first_key) {
  const auto is_own = [&](const Merge& merge) { return merge.depth == depth_; };
  const auto first = static_cast<std::size_t>(
      std::find_if_not(merges_.rbegin(), merges_.rend(), is_own).base() - merges_.begin());
  for (std::size_t index = first; index < merges_.size(); ++index) {
    const Anchor source = merges_[index].source;
    for (std::size_t step = source.first_step + 1; step + 1 < source.end_step;) {
      step = has_key(first_key, text_of(steps_[step])) ? step_after_node(step + 1)
                                                       : repeat_node(repeat_node(step));
    }
  }
  merges_.resize(first);
}

// Only a key's hash is kept, and its place. One that is not written there as it reads is in quotes.
bool ScannedNodes::has_key(std::size_t first_key, std::string_view text) const {
  const std::span own = std::span(keys_).subspan(first_key);
  be_sure(own.size() <= most_keys_with_merges);
  const auto found = std::ranges::find(own, TextHash()(text), &Key::hash);
  be_sure(found == own.end() || source_.substr(found->offset, found->size) == text);
  return found != own.end();
}

void ScannedNodes::end_document() {
  if (!anchors_.empty()) {
    anchors_.clear();
    anchor_numbers_ = {};
    steps_.clear();
    step_texts_.clear();
  }
  key_count_ = 0;
  aliased_nodes_ = 0;
}

void ScannedNodes::fill(Tree& tree) {
  unroll_tape(outline_.take(), tree);
  tree.packed_items = std::move(packed_items_);
}

}  // namespace worldbake::baker::yaml
