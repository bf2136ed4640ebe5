#include "baker/input/tree/tape.hpp"

#include <utility>
#include <vector>

#include "baker/base/support/limits.hpp"
#include "formats/file/byte_stream.hpp"

namespace worldbake::baker {
namespace {

/// Turns the tape that is in a tree's `scalars` into the tree's records. The texts stay where they
/// are in the tape.
class Unroller {
 public:
  explicit Unroller(Tree& tree)
      : tree_(tree),
        tape_(detail::bytes_of(tree.scalars)),
        file_(tree.other_files.empty() ? 0 : 1) {
    tree.records.reserve(tree.scalars.size() / 4);
  }

  void run() {
    while (tape_.has_more()) {
      const std::uint64_t head = tape_.number();
      const auto code = static_cast<TapeCode>(head % 4);
      const std::uint64_t figure = head / 4;
      if (code == TapeCode::no_text && figure % 4 == static_cast<std::uint64_t>(NodeKind::scalar)) {
        end_collection();
      } else if (head == 4 * replacing_figure) {
        replaces_ = true;
      } else {
        offset_ += static_cast<std::uint32_t>(tape_.number());
        code == TapeCode::no_text ? begin(static_cast<NodeKind>(figure % 4))
                                  : add_text(code, figure);
      }
    }
    for (const NodeRecord& root :
         std::span(pending_).first(depth_ == 0 ? pending_.size() : open_[0])) {
      tree_.documents.push_back(static_cast<std::uint32_t>(tree_.records.size()));
      tree_.records.push_back(root);
    }
  }

 private:
  void add(NodeKind kind, detail::Range text = {}) {
    NodeRecord& record = pending_.emplace_back();
    record.offset = offset_;
    record.first = text.first;
    record.size = text.count;
    record.kind = kind;
    record.replaces = std::exchange(replaces_, false);
    record.file = file_;
  }

  void begin(NodeKind kind) {
    if (depth_ == open_.size() && kind != NodeKind::null) {
      tape_.fail();
    } else if (kind != NodeKind::null) {
      open_[depth_++] = pending_.size();
    }
    add(kind);
  }

  void add_text(TapeCode code, std::uint64_t figure) {
    if (code == TapeCode::known_key) {
      add(NodeKind::scalar, figure < keys_.size() ? keys_[figure] : detail::Range());
      return;
    }
    const auto first = static_cast<std::uint32_t>(tree_.scalars.size() - tape_.rest().size());
    const detail::Range text{first, static_cast<std::uint32_t>(tape_.bytes(figure).size())};
    if (code == TapeCode::new_key) {
      keys_.push_back(text);
    }
    add(NodeKind::scalar, text);
  }

  void end_collection() {
    if (depth_ == 0) {
      tape_.fail();
      return;
    }
    const auto collection = pending_.begin() + static_cast<std::ptrdiff_t>(open_[--depth_]);
    const auto children = static_cast<std::uint32_t>(pending_.end() - collection - 1);
    collection->first = static_cast<std::uint32_t>(tree_.records.size());
    collection->size = collection->kind == NodeKind::mapping ? children / 2 : children;
    tree_.records.insert(tree_.records.end(), collection + 1, pending_.end());
    pending_.erase(collection + 1, pending_.end());
  }

  Tree& tree_;
  detail::ByteReader tape_;
  std::uint16_t file_;
  std::uint32_t offset_ = 0;
  bool replaces_ = false;
  std::vector<detail::Range> keys_;
  /// This holds the roots, and each open collection followed by its children.
  std::vector<NodeRecord> pending_;
  std::array<std::size_t, limits::nesting> open_{};  ///< Indices into `pending_`.
  std::size_t depth_ = 0;
};

}  // namespace

std::string TapeWriter::take() {
  std::string tape(bytes_.view());
  bytes_.shrink_to(0);
  offset_ = 0;
  key_count_ = 0;
  recent_keys_ = {};
  return tape;
}

[[gnu::flatten]] void unroll_tape(std::string tape, Tree& tree) {
  tree.scalars = std::move(tape);
  Unroller(tree).run();
}

Tree unpack_items(std::string tape, const SourceFile& file) {
  Tree tree;
  tree.other_files = {&file};
  unroll_tape(std::move(tape), tree);
  return tree;
}

}  // namespace worldbake::baker
