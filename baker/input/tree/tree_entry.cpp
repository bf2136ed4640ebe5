#include "baker/input/tree/tree_entry.hpp"

#include <algorithm>
#include <new>

#include <zstd.h>

#include "baker/base/support/limits.hpp"
#include "baker/base/support/packing.hpp"

namespace worldbake::baker {
namespace {

/// A NodeRecord as numbers that compress better. Any bytes are a valid value of this struct.
struct PackedNode {
  std::uint32_t offset_step;
  std::uint32_t first_step;
  std::uint32_t size;
  std::uint32_t kind_and_tag;
};

using Contents = std::tuple<std::vector<PackedNode>, std::vector<std::uint32_t>, std::string>;

constexpr std::uint32_t replace_tag = 4;

/// Merge keys and aliases can multiply nodes, up to the limit on a document's expansion.
std::uint64_t most_nodes(std::uint64_t file_size) {
  return 2 * (limits::expanded_nodes + limits::expansion_factor * file_size);
}

/// Checks that every node that can be reached lies in the tree, and is within YAML's limits.
class TreeCheck {
 public:
  TreeCheck(const Tree& tree, std::uint64_t file_size)
      : tree_(tree), most_(most_nodes(file_size)), extents_(tree.records.size()) {}

  bool passes(std::uint64_t index, std::size_t depth) {
    if (index >= tree_.records.size() || depth > deepest) {
      return false;
    }
    const NodeRecord& node = tree_.records[index];
    if (node.kind == NodeKind::null || node.kind == NodeKind::scalar) {
      return node.kind == NodeKind::null ||
             std::uint64_t{node.first} + node.size <= tree_.scalars.size();
    }
    if (extents_[index].height == 0 && !measure(node, depth, extents_[index])) {
      return false;
    }
    return depth + extents_[index].height <= deepest;
  }

 private:
  static constexpr std::size_t deepest = 2 * limits::nesting;

  /// The size and depth of a collection that has been checked. Both are zero for any other node.
  struct Extent {
    std::size_t height = 0;
    std::uint64_t nodes = 0;
  };

  bool measure(const NodeRecord& node, std::size_t depth, Extent& result) {
    const std::uint64_t count = std::uint64_t{node.size} * (node.kind == NodeKind::mapping ? 2 : 1);
    Extent extent{1, count};
    for (std::uint64_t child = node.first; child < node.first + count; ++child) {
      if (!passes(child, depth + 1) || (extent.nodes += extents_[child].nodes) > most_) {
        return false;
      }
      extent.height = std::max(extent.height, extents_[child].height + 1);
    }
    result = extent;
    return true;
  }

  const Tree& tree_;
  std::uint64_t most_;
  std::vector<Extent> extents_;
};

bool is_valid(const Tree& tree, std::uint64_t file_size) {
  TreeCheck check(tree, file_size);
  return std::ranges::is_sorted(tree.packed_items, {}, &PackedItems::list) &&
         std::ranges::all_of(tree.documents,
                             [&](std::uint32_t root) { return check.passes(root, 0); });
}

std::optional<Contents> decompress(std::string_view frame, std::uint64_t file_size) {
  const std::uint64_t most = sizeof(PackedNode) * most_nodes(file_size);
  const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  std::string bytes(size <= most ? size : 0, '\0');
  const bool is_whole =
      ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) == bytes.size();
  return is_whole ? unpack<Contents>(bytes) : std::nullopt;
}

}  // namespace

std::string pack_tree(const Tree& tree, bool holds_only_objects) {
  std::vector<PackedNode> nodes;
  nodes.reserve(tree.records.size());
  std::uint32_t offset = 0;
  std::uint32_t firsts[4] = {};
  for (const NodeRecord& node : tree.records) {
    const auto kind = static_cast<std::uint32_t>(node.kind);
    nodes.push_back({node.offset - std::exchange(offset, node.offset),
                     node.first - std::exchange(firsts[kind], node.first), node.size,
                     kind | (node.replaces ? replace_tag : 0)});
  }
  const std::string bytes = pack(nodes, tree.documents, tree.scalars);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), 1);
  if (ZSTD_isError(size) != 0) {
    throw std::bad_alloc();
  }
  frame.resize(size);
  return pack(holds_only_objects, frame, tree.packed_items);
}

bool holds_only_objects(std::string_view entry) {
  return entry.starts_with('\1');
}

bool unpack_tree(std::string_view entry, std::uint64_t file_size, Tree& tree) {
  auto parts = unpack<std::tuple<bool, std::string, std::vector<PackedItems>>>(entry);
  std::optional<Contents> contents =
      parts ? decompress(std::get<std::string>(*parts), file_size) : std::nullopt;
  if (!contents) {
    return false;
  }
  auto& [nodes, documents, scalars] = *contents;
  Tree read{{}, {}, std::move(documents), std::move(scalars), {}, std::move(std::get<2>(*parts))};
  read.records.reserve(nodes.size());
  std::uint32_t offset = 0;
  std::uint32_t firsts[4] = {};
  for (const PackedNode& node : nodes) {
    const std::uint32_t kind = node.kind_and_tag % replace_tag;
    read.records.push_back({offset += node.offset_step, firsts[kind] += node.first_step, node.size,
                            static_cast<NodeKind>(kind), node.kind_and_tag >= replace_tag, 0});
  }
  if (!is_valid(read, file_size)) {
    return false;
  }
  read.file = std::move(tree.file);
  tree = std::move(read);
  return true;
}

}  // namespace worldbake::baker
