#include "baker/editors/reading/thing_names.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/content/names.hpp"

namespace worldbake::baker::editors {
namespace {

/// A kind of thing that messages can name. Such things are the items of the lists that have a
/// certain key.
struct ThingList {
  std::string_view key;
  std::string_view noun;
  std::string_view id_key;
  std::string_view name_key;
};

constexpr ThingList thing_lists[] = {{"objects", "object", "id", "name"},
                                     {"tiles", "tile", "id", ""},
                                     {"layers", "layer", "", "name"},
                                     {"propertyTypes", "custom type", "", "name"},
                                     {"entityInstances", "entity", "iid", "__identifier"},
                                     {"layerInstances", "layer", "", "__identifier"},
                                     {"levels", "level", "", "identifier"},
                                     {"nodes", "node", "", "name"},
                                     {"meshes", "mesh", "", "name"}};

struct Named {
  const ThingList* list;
  Node node;
  std::size_t index;
};

/// Finds the thing that holds the last node to start at or before an offset.
class Search {
 public:
  Search(Node root, std::uint32_t offset) : offset_(offset) { visit(root, nullptr, std::nullopt); }

  const std::optional<Named>& result() const { return result_; }

 private:
  /// `list` says what the items of `node` are, and `holder` is the thing that it lies in.
  void visit(Node node, const ThingList* list, const std::optional<Named>& holder) {
    const std::uint32_t start = node.location().offset;
    if (start <= offset_ && start >= best_) {
      best_ = start;
      result_ = holder;
    }
    for (std::size_t index = 0; node.is_sequence() && index < node.size(); ++index) {
      const bool is_thing = list != nullptr && node[index].is_mapping();
      visit(node[index], nullptr, is_thing ? Named{list, node[index], index} : holder);
    }
    // What lies inside a tile, such as a shape, or inside a node's extras, is named as that tile or
    // node.
    const bool has_parts = holder && (holder->list->key == "tiles" || holder->list->key == "nodes");
    for (const auto [key, value] : node.entries()) {
      const auto* found = std::ranges::find(thing_lists, key.text(), &ThingList::key);
      visit(value, found != std::end(thing_lists) && !has_parts ? found : nullptr, holder);
    }
  }

  std::uint32_t offset_;
  std::uint32_t best_ = 0;
  std::optional<Named> result_;
};

std::string describe(const Named& thing, const SourceFile& file) {
  const auto text_of = [&](std::string_view key) {
    return key.empty() ? "" : thing.node.find(key).value_or(thing.node).text();
  };
  const std::string_view noun = thing.list->noun;
  const std::string_view name = text_of(thing.list->name_key);
  std::string id(text_of(thing.list->id_key));
  if (noun == "object" && !id.empty()) {
    id = fmt::format("{}.{}", plain_name(stem_of(file.name)), id);
  }
  if (id.empty()) {
    return name.empty() ? fmt::format("{} #{}", noun, thing.index)
                        : fmt::format("{} {}", noun, quote(name));
  }
  return fmt::format("{} {}{}", noun, quote(id), name.empty() ? "" : ", named " + quote(name));
}

}  // namespace

void name_things(SourceFile& file, Node root) {
  file.name_thing_at = [&file, root](std::uint32_t offset) {
    const Search search(root, offset);
    return search.result() ? describe(*search.result(), file) : "";
  };
}

}  // namespace worldbake::baker::editors
