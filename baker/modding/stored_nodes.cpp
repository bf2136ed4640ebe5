#include "baker/modding/stored_nodes.hpp"

#include <set>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/input/tree/tree_writer.hpp"
#include "formats/file/byte_stream.hpp"

namespace worldbake::baker {
namespace {

/// This is added to the kind of a node that is tagged `!replace`.
constexpr std::uint8_t replaces_bit = 4;

void store_node(Node node, std::string& bytes) {
  bytes += static_cast<char>(static_cast<int>(node.kind()) | (node.replaces() ? replaces_bit : 0));
  detail::write_varint(node.size() + node.text().size(),
                       [&](std::uint8_t byte) { bytes += static_cast<char>(byte); });
  bytes += node.text();
  for (const Node item : node.items()) {
    store_node(item, bytes);
  }
  for (const auto [key, value] : node.entries()) {
    store_node(key, bytes);
    store_node(value, bytes);
  }
}

/// Gives a scalar's text. The writer throws if the nodes nest too deep.
std::optional<std::string_view> restore_node(detail::ByteReader& reader, TreeWriter& writer) {
  const auto first = reader.plain<std::uint8_t>();
  const auto kind = static_cast<NodeKind>(first % replaces_bit);
  const std::uint64_t size = reader.number();
  if (first >= 2 * replaces_bit || !reader.ok()) {
    throw Damage{};
  }
  std::optional<std::string_view> text;
  if (kind == NodeKind::null) {
    writer.null();
  } else if (kind == NodeKind::scalar) {
    writer.scalar(text.emplace(detail::text_of(reader.bytes(size))));
  } else {
    writer.begin(kind);
    std::set<std::string_view> keys;
    for (std::uint64_t index = 0; index < size; ++index) {
      const auto key = kind == NodeKind::mapping ? restore_node(reader, writer) : std::nullopt;
      if (kind == NodeKind::mapping && (!key || !keys.insert(*key).second)) {
        throw Damage{};
      }
      restore_node(reader, writer);
    }
    writer.end();
  }
  if (first >= replaces_bit) {
    writer.mark_as_replacing();
  }
  return text;
}

}  // namespace

std::string store_nodes(Node node) {
  std::string bytes;
  store_node(node, bytes);
  return bytes;
}

std::optional<Node> restore_nodes(std::string_view stored, Tree& tree) {
  detail::ByteReader reader(detail::bytes_of(stored));
  TreeWriter writer(tree);
  try {
    restore_node(reader, writer.at(0));
  } catch (const Damage&) {
    return std::nullopt;
  }
  return reader.ok() && !reader.has_more() ? std::optional(Node(tree, tree.documents.back()))
                                           : std::nullopt;
}

}  // namespace worldbake::baker
