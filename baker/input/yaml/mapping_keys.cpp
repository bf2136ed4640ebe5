#include "baker/input/yaml/mapping_keys.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/yaml/mistake.hpp"

namespace worldbake::baker::yaml {
namespace {

/// Up to this many entries, comparing every pair of keys is faster than hashing them.
constexpr std::size_t few_entries = 24;

/// The index of the first key that has the text of the one at `index`.
std::size_t first_occurrence(const Tree& tree, std::span<const NodeRecord> children,
                             std::size_t index) {
  const std::string_view text = text_of(tree, children[index]);
  for (std::size_t earlier = 0; earlier < index; earlier += 2) {
    if (children[earlier].kind == NodeKind::scalar && text_of(tree, children[earlier]) == text) {
      return earlier;
    }
  }
  return index;
}

}  // namespace

void report_bad_key(const Tree& tree, const NodeRecord& key, Diagnostics& diagnostics) {
  const Location place = location_in(tree.file, key.offset);
  if (key.kind == NodeKind::null) {
    diagnostics.error(place,
                      "a key cannot be null or missing; to use 'null' or '~' as a name, put it in "
                      "quotes");
  } else {
    diagnostics.error(place, fmt::format("a key must be text, not a {}; if this is meant as text, "
                                         "put it in quotes",
                                         key.kind == NodeKind::mapping ? "mapping" : "list"));
  }
}

void append_unique_entries(Tree& tree, std::span<const NodeRecord> children,
                           Diagnostics& diagnostics) {
  const bool is_large = children.size() > 2 * few_entries;
  std::unordered_map<std::string_view, std::size_t> seen;
  for (std::size_t index = 0; index < children.size(); index += 2) {
    const NodeRecord& key = children[index];
    if (key.kind != NodeKind::scalar) {
      continue;
    }
    const std::size_t first = is_large ? seen.try_emplace(text_of(tree, key), index).first->second
                                       : first_occurrence(tree, children, index);
    if (first == index) {
      tree.records.push_back(key);
      tree.records.push_back(children[index + 1]);
    } else {
      diagnostics.error(location_in(tree.file, key.offset),
                        "duplicate key " + quote(text_of(tree, key)),
                        {{location_in(tree.file, children[first].offset), "first written here"}});
    }
  }
}

}  // namespace worldbake::baker::yaml
