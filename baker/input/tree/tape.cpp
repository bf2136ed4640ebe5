#include "baker/input/tree/tape.hpp"

#include <utility>
#include <vector>

#include "baker/base/support/limits.hpp"
#include "formats/file/byte_stream.hpp"

namespace worldbake::baker {
namespace {

/// Gathers nodes in the order in which they are written, and gives each collection's children to
/// the tree as that collection ends.
class Nesting {
 public:
  explicit Nesting(Tree& tree) : tree_(tree) { tree.records.reserve(tree.scalars.size() / 4); }

  void add(const NodeRecord& node) { pending_.push_back(node); }

  /// These two return false if the collections are too deep, or do not match.
  bool begin(const NodeRecord& collection) {
    if (depth_ == open_.size()) {
      return false;
    }
    open_[depth_++] = pending_.size();
    add(collection);
    return true;
  }

  bool end() {
    if (depth_ == 0) {
      return false;
    }
    const auto collection = pending_.begin() + static_cast<std::ptrdiff_t>(open_[--depth_]);
    const auto children = static_cast<std::uint32_t>(pending_.end() - collection - 1);
    collection->first = static_cast<std::uint32_t>(tree_.records.size());
    collection->size = collection->kind == NodeKind::mapping ? children / 2 : children;
    tree_.records.insert(tree_.records.end(), collection + 1, pending_.end());
    pending_.erase(collection + 1, pending_.end());
    return true;
  }

  /// Makes a document of each outermost node that has ended.
  void finish() {
    for (const NodeRecord& root :
         std::span(pending_).first(depth_ == 0 ? pending_.size() : open_[0])) {
      tree_.documents.push_back(static_cast<std::uint32_t>(tree_.records.size()));
      tree_.records.push_back(root);
    }
  }

 private:
  Tree& tree_;
  /// This holds the roots, and each open collection followed by its children.
  std::vector<NodeRecord> pending_;
  std::array<std::size_t, limits::nesting> open_{};  ///< Indices into `pending_`.
  std::size_t depth_ = 0;
};

/// Nearly every number on a tape is one byte.
std::uint64_t number_from(detail::ByteReader& tape) {
  const bool is_short = tape.has_more() && tape.rest().front() < std::byte{0x80};
  return is_short ? tape.plain<std::uint8_t>() : tape.number();
}

}  // namespace

std::string TapeWriter::take() {
  std::string tape(bytes_.view());
  bytes_.shrink_to(0);
  offset_ = 0;
  key_count_ = 0;
  recent_keys_.fill({});
  return tape;
}

// The texts stay where they are in the tape, which becomes the tree's `scalars`.
[[gnu::flatten]] void unroll_tape(std::string bytes, Tree& tree) {
  tree.scalars = std::move(bytes);
  const detail::Bytes all = detail::bytes_of(tree.scalars);
  const std::uint16_t file = tree.other_files.empty() ? 0 : 1;
  detail::ByteReader tape(all);
  Nesting nesting(tree);
  std::vector<detail::Range> keys;
  std::uint32_t offset = 0;
  bool replaces = false;
  const auto next_node = [&](NodeKind kind) {
    offset += static_cast<std::uint32_t>(number_from(tape));
    return NodeRecord{offset, 0, 0, kind, std::exchange(replaces, false), file};
  };
  for (bool is_sound = true; is_sound && tape.has_more();) {
    const std::uint64_t head = number_from(tape);
    const auto code = static_cast<TapeCode>(head % 4);
    const std::uint64_t figure = head / 4;
    if (code != TapeCode::no_text) {
      NodeRecord node = next_node(NodeKind::scalar);
      detail::Range text{static_cast<std::uint32_t>(all.size() - tape.rest().size()), 0};
      if (code == TapeCode::known_key) {
        text = figure < keys.size() ? keys[figure] : text;
      } else {
        text.count = static_cast<std::uint32_t>(tape.bytes(figure).size());
      }
      if (code == TapeCode::new_key) {
        keys.push_back(text);
      }
      node.first = text.first;
      node.size = text.count;
      nesting.add(node);
    } else if (const auto kind = static_cast<NodeKind>(figure % 4); kind == NodeKind::scalar) {
      is_sound = nesting.end();
    } else if (kind != NodeKind::null) {
      is_sound = nesting.begin(next_node(kind));
    } else if (figure == replacing_figure) {
      replaces = true;
    } else {
      nesting.add(next_node(kind));
    }
  }
  nesting.finish();
}

Tree unpack_items(std::string tape, const SourceFile& file) {
  Tree tree;
  tree.other_files = {&file};
  unroll_tape(std::move(tape), tree);
  return tree;
}

}  // namespace worldbake::baker
