#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "baker/input/yaml/mapping_keys.hpp"
#include "baker/input/yaml/mistake.hpp"

namespace worldbake::baker::yaml {
namespace {

class Merger {
 public:
  Merger(Tree& tree, Diagnostics& diagnostics) : tree_(tree), diagnostics_(diagnostics) {}

  void merge(const NodeRecord& mapping) {
    const std::size_t first = tree_.records.size();
    const NodeRecord merged = tree_.records[mapping.first + 2 * mapping.size - 1];
    Keys keys;
    append_missing({mapping.first, mapping.size - 1}, keys);
    if (merged.kind == NodeKind::sequence) {
      for (std::size_t item = 0; item < merged.size; ++item) {
        append_source(tree_.records[merged.first + item], keys);
      }
    } else {
      append_source(merged, keys);
    }
    moved_[mapping.first] = {static_cast<std::uint32_t>(first),
                             static_cast<std::uint32_t>(keys.size())};
  }

  /// Points a mapping that has been merged at its new entries.
  void redirect(NodeRecord& record) const {
    // An empty mapping shares its `first` with whatever was stored next.
    if (record.kind != NodeKind::mapping || record.size == 0) {
      return;
    }
    if (const auto found = moved_.find(record.first); found != moved_.end()) {
      record.first = found->second.first;
      record.size = found->second.count;
    }
  }

 private:
  using Keys = std::unordered_set<std::string_view>;

  struct Entries {
    std::uint32_t first;
    std::uint32_t count;
  };

  void append_source(NodeRecord source, Keys& keys) {
    if (source.kind != NodeKind::mapping) {
      diagnostics_.error(location_in(tree_.file, source.offset),
                         "'<<' merges a mapping or a list of mappings, as in '<<: *base'");
      return;
    }
    redirect(source);
    append_missing({source.first, source.size}, keys);
  }

  void append_missing(Entries entries, Keys& keys) {
    for (std::size_t entry = 0; entry < entries.count; ++entry) {
      const NodeRecord key = tree_.records[entries.first + 2 * entry];
      const NodeRecord value = tree_.records[entries.first + 2 * entry + 1];
      if (keys.insert(text_of(tree_, key)).second) {
        tree_.records.push_back(key);
        tree_.records.push_back(value);
      }
    }
  }

  Tree& tree_;
  Diagnostics& diagnostics_;
  /// The key is the index at which a mapping's written entries start.
  std::unordered_map<std::uint32_t, Entries> moved_;
};

}  // namespace

void resolve_merge_keys(Tree& tree, std::size_t first_record, std::span<const NodeRecord> mappings,
                        Diagnostics& diagnostics) {
  if (mappings.empty()) {
    return;
  }
  Merger merger(tree, diagnostics);
  for (const NodeRecord& mapping : mappings) {
    merger.merge(mapping);
  }
  for (NodeRecord& record : std::span(tree.records).subspan(first_record)) {
    merger.redirect(record);
  }
}

}  // namespace worldbake::baker::yaml
