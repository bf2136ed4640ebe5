#include "baker/model/levels/hierarchy.hpp"

#include <vector>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/model/levels/level.hpp"
#include "baker/model/objects/family_size.hpp"

namespace worldbake::baker {
namespace {

PackedObject* find_parent(const Mention& key, std::string_view level, const ObjectIndex& index,
                          Diagnostics& diagnostics) {
  const std::size_t colon = key.name.find(':');
  if (colon != std::string_view::npos && key.name.substr(0, colon) != level) {
    diagnostics.error(key.place,
                      fmt::format("a parent has to be in the same level, {}", quote(level)));
    return nullptr;
  }
  const std::string_view id = key.name.substr(colon + 1);
  PackedObject* parent = index.find(fmt::format("{}:{}", level, id));
  if (parent != nullptr && parent->is_of_base()) {
    diagnostics.error_once(key.place,
                           fmt::format("{} is the base's, and a patch may move it, so it "
                                       "cannot be the parent of an overlay's object",
                                       quote(id)));
    return nullptr;
  }
  if (parent == nullptr && diagnostics.should_report_unknown(id, key.place)) {
    diagnostics.error_once(
        key.place, fmt::format("the parent {} is not an object of the level {}{}", quote(id),
                               quote(level), index.hint_for(level, id)));
  }
  return parent;
}

void cut_cycle(PackedObject& member, Diagnostics& diagnostics) {
  PackedObject* start = &member;
  while (start->shared->parent_key == nullptr) {
    start = start->parent;
  }
  std::vector<std::string_view> cycle{start->bare_id()};
  for (const PackedObject* each = start->parent; each != start; each = each->parent) {
    cycle.push_back(each->bare_id());
  }
  diagnostics.error(start->shared->parent_key->place,
                    "parents may not form a cycle: " +
                        describe_cycle(cycle.size(), [&](std::size_t at) { return cycle[at]; }));
  start->parent = nullptr;
}

}  // namespace

void find_parents(std::span<PackedObject* const> objects, std::string_view level,
                  const ObjectIndex& index, Diagnostics& diagnostics) {
  std::vector<PackedObject*> adopted;
  for (PackedObject* object : objects) {
    if (object->shared->parent_key != nullptr) {
      object->parent = find_parent(*object->shared->parent_key, level, index, diagnostics);
      adopted.push_back(object);
    }
  }
  // Each object is followed up through its parents. A climb that meets its own trail has found a
  // cycle, and one that meets an earlier climb's trail can stop.
  tsl::robin_pg_map<const PackedObject*, const PackedObject*> climbed_from;
  for (PackedObject* start : adopted) {
    PackedObject* object = start;
    while (object != nullptr && climbed_from.emplace(object, start).second) {
      object = object->parent;
    }
    if (object != nullptr && climbed_from[object] == start) {
      cut_cycle(*object, diagnostics);
    }
  }
}

Families::Families(std::span<PackedObject* const> objects) {
  for (PackedObject* object : objects) {
    if (object->family_parent() != nullptr) {
      children_[object->parent].push_back(object);
    }
  }
}

void Families::add_to(Chunk& chunk, PackedObject& root, Diagnostics& diagnostics) const {
  const std::size_t first = chunk.objects.size();
  chunk.objects.push_back(&root);
  for (std::size_t next = first; next < chunk.objects.size(); ++next) {
    if (const auto found = children_.find(chunk.objects[next]); found != children_.end()) {
      for (PackedObject* child : found->second) {
        chunk.objects.emplace_back(child)->chunk = &chunk;
      }
    }
  }
  if (const std::size_t count = chunk.objects.size() - first; count > 1) {
    check_limits({.objects = count}, root.place(), diagnostics);
  }
}

DroppedIds list_dropped_ids(std::span<PackedObject* const> objects) {
  DroppedIds ids;
  for (const PackedObject* object : objects) {
    if (!object->shared->dropped_id.empty()) {
      ids.emplace(std::pair(object->parent, object->shared->dropped_id), object);
    }
  }
  return ids;
}

}  // namespace worldbake::baker
