#include "runtime-loader/objects/scene/finding.hpp"

#include <algorithm>
#include <bit>

#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake::detail {
namespace {

/// The slot that a baked object has now, or `no_index`.
std::uint32_t find_baked(const SceneState& scene, const ObjectPlace& place) {
  const std::uint32_t slot = scene.pages.slot_of(place);
  if (slot != no_index && !scene.has(slot, flag::absent)) {
    return scene.follow(slot);
  }
  const Id id = Object(place).id();
  return id ? scene.table.find(id) : no_index;
}

}  // namespace

std::uint32_t find_slot(const SceneState& scene, Id id) {
  if (const std::uint32_t actor = id ? scene.table.find(id) : no_index; actor != no_index) {
    return actor;
  }
  const std::optional<ObjectPlace> place =
      scene.world.ask_levels([&](const LoadedLevel& level) { return level.find_object(id); });
  return place ? find_baked(scene, *place) : no_index;
}

bool is_destroyed(const SceneState& scene, Id id) {
  if (const Parked* record = scene.store.find_parked(id)) {
    return record->is_tombstone();
  }
  if (Block* gone = scene.store.find(id, Block::unknown_object)) {
    ByteReader reader(gone->contents());
    return (SavedObject::read(reader, ItemKind::baked_object).happenings & happened::destroyed) !=
           0;
  }
  return is_spawned_id(scene, id) ? scene.store.find(id, Block::unknown_spawn) == nullptr
                                  : scene.marks.is_destroyed(id);
}

Entity find_entity(SceneState& scene, Id id) {
  const std::uint32_t index = find_slot(scene, id);
  if (index != no_index && !scene.has(index, flag::borrowed)) {
    return {scene, index};
  }
  return Entity(index == no_index && is_destroyed(scene, id) ? Code::destroyed : Code::not_loaded);
}

std::uint32_t find_parent(const SceneState& scene, std::uint32_t index) {
  if (scene.is_actor(index) &&
      (scene.actors[index].parent != no_index || scene.table.is_spawned(index) ||
       scene.has(index, has_left_parent))) {
    return scene.actors[index].parent;
  }
  const ObjectPlace place = scene.place_of(index);
  if (const Id id = Object(place).parent()) {
    return find_slot(scene, id);
  }
  const std::optional<ObjectPlace> unnamed = source_of(scene, index).find_unnamed_parent(place);
  return unnamed ? find_baked(scene, *unnamed) : no_index;
}

// The climb leaves a marker at each power of two steps. In a circle, it comes back to one of them.
bool has_endless_ancestry(const SceneState& scene, std::uint32_t index) {
  std::uint32_t marker = index;
  for (std::uint32_t steps = 1; (index = find_parent(scene, index)) != no_index; ++steps) {
    if (index == marker) {
      return true;
    }
    marker = std::has_single_bit(steps) ? index : marker;
  }
  return false;
}

void find_children(const SceneState& scene, std::uint32_t index, Finder finder) {
  const bool is_borrowed = scene.has(index, flag::borrowed);
  const auto offer = [&](std::uint32_t child) {
    if (is_borrowed || !scene.has(child, flag::borrowed)) {
      finder(child, 0);
    }
  };
  if (!scene.is_actor(index)) {
    // Hand-made links can lead anywhere. A static child has to lead back here, so a descent could
    // only go round a circle of parents.
    if (has_endless_ancestry(scene, index)) {
      return;
    }
    source_of(scene, index).for_each_child(scene.place_of(index), [&](const ObjectPlace& place) {
      if (const std::uint32_t child = find_baked(scene, place);
          child != no_index && !scene.has(child, has_left_parent) &&
          (scene.is_actor(child) || find_parent(scene, child) == index)) {
        offer(child);
      }
    });
    return;
  }
  for (auto child = scene.actors[index].first_child;
       child != no_index && scene.actors[child].parent == index;) {
    offer(std::exchange(child, scene.actors[child].next_sibling));
  }
}

Entity find_from_spawned(SceneState& scene, std::uint32_t holder, Id target) {
  const Id spawned_with = scene.table.spawns()[holder].spawned_with;
  if (scene.rules.owners_of(target).empty() || scene.homes.find(target) != no_index) {
    return find_entity(scene, target);
  }
  if (const std::uint32_t index = find_spawned_with(scene, spawned_with, target);
      index != no_index) {
    return {scene, index};
  }
  const bool is_parked = std::ranges::any_of(scene.store.parked(), [&](const Parked& each) {
    return each.origin.member == target && each.spawned_with == spawned_with &&
           !each.is_tombstone();
  });
  if (is_parked) {
    return Entity(Code::not_loaded);
  }
  const bool is_in_prefab =
      !scene.figures.is_version_1 || source_of(scene, holder).find(scene.schema, target);
  return is_in_prefab ? Entity(Code::destroyed) : find_entity(scene, target);
}

}  // namespace worldbake::detail
