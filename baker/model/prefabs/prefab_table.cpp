#include "baker/model/prefabs/prefab_table.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/graph_order.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/model/prefabs/lineage.hpp"
#include "baker/model/prefabs/written_object_reader.hpp"

namespace worldbake::baker {
namespace {

/// Collects the prefabs that an object uses, which are its bases and those of its children at any
/// depth.
void collect_uses(const WrittenObject& written, std::vector<PrefabUse>& uses) {
  uses.insert(uses.end(), written.prefabs.begin(), written.prefabs.end());
  for (const WrittenObject& child : written.children) {
    collect_uses(child, uses);
  }
}

void read_spawnable(Node node, Prefab& prefab, const NodeReader& reader) {
  prefab.is_on_demand = equal_ignoring_case(node.text(), "on_demand");
  const std::optional<bool> is_spawnable = parse_bool(node.text());
  prefab.is_spawnable = prefab.is_on_demand || is_spawnable == true;
  if (!prefab.is_on_demand && !is_spawnable) {
    reader.mismatch(node, "spawnable", "true, false or on_demand");
  }
}

}  // namespace

PrefabTable::PrefabTable(const Sections& sections, const Schema& schema, Up up,
                         Diagnostics& diagnostics)
    : declared_count_(sections.prefabs.size()) {
  prefabs_.reserve(declared_count_ + sections.scenes.size());
  declare(sections.prefabs, diagnostics);
  const WrittenObjectReader reader(schema, *this, up, arena_, diagnostics);
  for (std::size_t number = 0; number < declared_count_; ++number) {
    Prefab& prefab = prefabs_[number];
    const Node body = sections.prefabs.at(prefab.name.name).body;
    prefab.written = reader.read_prefab(body);
    prefab.written.place = prefab.name.place;
    if (const auto scene = sections.scenes.find(prefab.name.name); scene != sections.scenes.end()) {
      add_scene(scene->second, prefab, reader);
    } else if (body.find("scene")) {
      prefab.written.is_broken = true;  // Reading the scene has failed, and said why.
    }
  }
  order(diagnostics);
  find_types(diagnostics);
}

const Prefab* PrefabTable::find(const Mention& name, Diagnostics& diagnostics) const {
  const Prefab* prefab = names_.find(name, diagnostics).value_or(nullptr);
  if (prefab == nullptr && diagnostics.should_report_unknown(name.name, name.place)) {
    diagnostics.error(name.place, fmt::format("unknown prefab {}{}", quote(name.name),
                                              names_.hint_for(name.name)));
  }
  return prefab;
}

void PrefabTable::give_up_on(const Prefab& prefab) {
  WrittenObject& written = prefabs_[prefab.number].written = {};
  written.place = prefab.name.place;
  written.is_shared = true;
  written.is_broken = true;
}

void PrefabTable::declare(const Declarations& declarations, Diagnostics& diagnostics) {
  const NodeReader reader(diagnostics);
  for (const auto& [name, declaration] : declarations) {
    Prefab& prefab = prefabs_.emplace_back();
    prefab.name = {name, declaration.place};
    prefab.number = prefabs_.size() - 1;
    if (const std::optional<Node> spawnable = declaration.body.find("spawnable")) {
      read_spawnable(*spawnable, prefab, reader);
    }
    names_.add(prefab.name, &prefab);
  }
  for (Prefab& prefab : prefabs_) {
    if (const std::optional<Node> was = declarations.at(prefab.name.name).body.find("was")) {
      prefab.earlier_names = arena_.copy_all(reader.names(*was, "was"));
      for (const Mention& earlier : prefab.earlier_names) {
        names_.add_earlier(earlier, prefab.name.name, diagnostics);
      }
    }
  }
}

void PrefabTable::add_scene(Node list, Prefab& user, const WrittenObjectReader& reader) {
  const Prefab*& known = scenes_[list.location().file];
  if (known == nullptr) {
    Prefab& scene = prefabs_.emplace_back();
    scene.name = {list.location().file->name, list.location()};
    scene.number = prefabs_.size() - 1;
    scene.written = reader.read_scene(list);
    known = &scene;
  }
  std::vector<PrefabUse> bases(user.written.prefabs.begin(), user.written.prefabs.end());
  bases.push_back({known, user.name.place});
  user.written.prefabs = arena_.copy_all(bases);
}

void PrefabTable::order(Diagnostics& diagnostics) {
  std::vector<std::vector<PrefabUse>> uses(prefabs_.size());
  for (const Prefab& prefab : prefabs_) {
    collect_uses(prefab.written, uses[prefab.number]);
  }
  const auto needs = [&](std::size_t number) {
    std::vector<std::size_t> needed;
    for (const PrefabUse& use : uses[number]) {
      needed.push_back(use.prefab->number);
    }
    return needed;
  };
  const auto cut_cycle = [&](std::span<const std::size_t> cycle) {
    const auto use =
        std::ranges::find(uses[cycle.back()], &prefabs_[cycle.front()], &PrefabUse::prefab);
    const auto name_at = [&](std::size_t at) { return prefabs_[cycle[at]].name.name; };
    diagnostics.error(use->place, "a prefab may not use or contain itself: " +
                                      describe_cycle(cycle.size(), name_at));
    give_up_on(prefabs_[cycle.back()]);
  };
  for (const std::size_t number : dependency_order(prefabs_.size(), needs, cut_cycle)) {
    if (number < declared_count_) {
      order_.push_back(&prefabs_[number]);
    }
  }
}

void PrefabTable::find_types(Diagnostics& diagnostics) {
  Arena scratch;
  LineageFinder finder(scratch, diagnostics);
  for (const Prefab* each : order_) {
    Prefab& prefab = prefabs_[each->number];
    scratch.clear();
    const Lineage& lineage = finder.of_root(each->written);
    if (!find_type(lineage, prefab.type, diagnostics)) {
      give_up_on(prefab);
    }
    prefab.written.is_broken |= lineage.is_broken;
  }
}

}  // namespace worldbake::baker
