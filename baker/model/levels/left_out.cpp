#include "baker/model/levels/left_out.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker {
namespace {

void report_omission(Location place, const std::string& naming, const Omission& omission,
                     std::string_view whose, Location tagged, Diagnostics& diagnostics) {
  diagnostics.error_once(
      place,
      fmt::format("{}, which the profile {} leaves out for {} tag {}", naming,
                  quote(omission.profile), whose, quote(omission.tag.name)),
      {{tagged, "this has the tag"}, {omission.tag.place, "the tag is left out here"}});
}

}  // namespace

std::vector<PackedObject*> take_out_tagged(std::span<PackedObject* const> objects) {
  std::vector<PackedObject*> pending;
  for (PackedObject* object : objects) {
    // A parent that is a placeholder is not among the objects.
    if (object->shared->omission != nullptr ||
        (object->parent != nullptr && object->parent->shared->omission != nullptr)) {
      pending.push_back(object);
    }
  }
  if (pending.empty()) {
    return {};
  }
  tsl::robin_pg_map<const PackedObject*, std::vector<PackedObject*>> children;
  for (PackedObject* object : objects) {
    if (object->parent != nullptr) {
      children[object->parent].push_back(object);
    }
  }
  std::vector<PackedObject*> taken;
  std::set<Chunk*> chunks;
  while (!pending.empty()) {
    PackedObject* object = pending.back();
    pending.pop_back();
    if (object->chunk == nullptr) {
      continue;
    }
    chunks.insert(std::exchange(object->chunk, nullptr));
    taken.push_back(object);
    if (const auto found = children.find(object); found != children.end()) {
      pending.insert(pending.end(), found->second.begin(), found->second.end());
    }
  }
  for (Chunk* chunk : chunks) {
    std::erase_if(chunk->objects, [](const PackedObject* each) { return each->chunk == nullptr; });
  }
  return taken;
}

void report_left_out(Location place, const std::string& naming, const PackedObject& target,
                     Diagnostics& diagnostics) {
  const PackedObject* tagged = &target;
  while (tagged->shared->omission == nullptr) {
    tagged = tagged->parent;
  }
  const std::string_view whose = tagged == &target         ? "its"
                                 : tagged == target.parent ? "its parent's"
                                                           : "an ancestor's";
  report_omission(place, naming, *tagged->shared->omission, whose, tagged->place(), diagnostics);
}

void report_left_out(Location place, const std::string& naming, const Prefab& target,
                     Diagnostics& diagnostics) {
  report_omission(place, naming, *target.omission, "its", target.name.place, diagnostics);
}

}  // namespace worldbake::baker
