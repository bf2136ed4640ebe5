// Loads an object for a moment, so that a game can read or change it while it is far away.
//
// A borrowed object is an ordinary actor that is in no list, so every change to it takes the usual
// path. The world's next step parks it again.

#include "formats/saves/scene_plan.hpp"
#include "runtime-loader/objects/scene/finding.hpp"
#include "runtime-loader/objects/scene/following.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake {
namespace detail {
namespace {

/// Parents that are deeper than this can only be those of a hand-made file.
constexpr unsigned most_ancestors = 1U << 16U;

std::uint32_t home_of(const SceneState& scene, Id id) {
  if (const Parked* record = scene.store.find_parked(id)) {
    return record->home;
  }
  const std::uint32_t entry = scene.homes.find(id);
  return entry != no_index ? scene.homes.home_of(entry) : no_index;
}

/// An object stands where its parked ancestors have taken it, so the highest of those is borrowed
/// first. With none, it is the object itself.
Result<Id> find_first_to_borrow(SceneState& scene, Id id) {
  Id first = id;
  for (unsigned step = 0; id && step < most_ancestors && find_slot(scene, id) == no_index; ++step) {
    const Parked* record = scene.store.find_parked(id);
    if (is_destroyed(scene, id) || (record == nullptr && home_of(scene, id) == no_index)) {
      return Status(is_destroyed(scene, id) ? Code::destroyed : Code::not_present);
    }
    if (record != nullptr) {
      first = std::exchange(id, record->carrier);
      continue;
    }
    const Result<Id> parent = scene.fetcher.read_parent(home_of(scene, id), id);
    if (!parent) {
      return parent.status();
    }
    id = *parent;
  }
  return first;
}

Status make_room(SceneState& scene, const Seed& seed) {
  const bool is_spawned = seed.source.is_prefab;
  return count_new_actors(scene, seed) <= scene.table.free_count(is_spawned)
             ? Status()
             : too_many_actors(is_spawned);
}

Status borrow_family(SceneState& scene, Id id) {
  const Parked* parked = scene.store.find_parked(id);
  const Parked record = parked != nullptr ? *parked : Parked{.id = id, .home = home_of(scene, id)};
  std::optional<Seed> seed = find_seed(scene, record);
  FamilyCopy* copy = nullptr;
  if (!seed) {
    Draft draft;
    const Status status = record.home != no_index
                              ? scene.fetcher.copy_from_file(record.home, record.baked_id(), draft)
                              : Status(Code::not_loaded);
    if (!status || (copy = scene.room.add_borrowed(draft)) == nullptr) {
      return status ? too_large_to_travel() : status;
    }
    seed = {family_pages(scene, copy->pages(), record.is_spawned()),
            *place_at(scene.schema, *copy->pages()[0], 0), true};
  }
  const Status status = make_room(scene, *seed);
  if (status) {
    bring_back(scene, id, record.home, *seed, true);
  }
  if (copy != nullptr) {
    scene.room.release(*copy);
  }
  return status;
}

/// Borrows families from the top down, until the object is among them.
Status borrow_down_to(SceneState& scene, Id id) {
  for (Id last; find_slot(scene, id) == no_index;) {
    const Result<Id> first = find_first_to_borrow(scene, id);
    if (!first || *first == std::exchange(last, *first)) {
      return first ? Status(Code::damaged) : first.status();
    }
    if (const Status status = borrow_family(scene, *first); !status) {
      return status;
    }
  }
  return {};
}

}  // namespace
}  // namespace detail

Entity Scene::borrow(Id id) {
  detail::SceneState& scene = detail::SceneState::of(*core_);
  if (const std::uint32_t index = find_slot(scene, id); index != detail::no_index) {
    return {scene, index};
  }
  if (scene.world.is_stepping || scene.is_detaching) {
    return Entity(Code::busy);
  }
  if (scene.table.borrowed_count() >= detail::plan::borrowed_actors / 2) {
    give_back_borrowed(scene, true);
  }
  Status status = detail::borrow_down_to(scene, id);
  if (status.code() == Code::travellers_full || status.code() == Code::too_many_moved ||
      status.code() == Code::too_many_spawned) {
    give_back_borrowed(scene);
    status = detail::borrow_down_to(scene, id);
  }
  if (!status) {
    return Entity(status.code());
  }
  const Entity found(scene, find_slot(scene, id));
  scene.last_borrowed = found.handle();
  return found;
}

Entity Scene::borrow(std::string_view name) {
  return find_by_name(detail::SceneState::of(*core_), name, Code::not_present,
                      [&](Id id) { return borrow(id); });
}

}  // namespace worldbake
