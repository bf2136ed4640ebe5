// Puts objects back as they were baked. They first leave the scene as if they were unloading, then
// all that the store has of them is erased, and then those that should be loaded come back.

#include <algorithm>

#include "runtime-loader/objects/scene/arrivals.hpp"
#include "runtime-loader/objects/scene/destroying.hpp"
#include "runtime-loader/objects/scene/finding.hpp"
#include "runtime-loader/objects/scene/following.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake {
namespace detail {
namespace {

constexpr ObjectEvent::Kind replaced = ObjectEvent::Kind::replaced;

/// Parks an object if it is an actor, after what it and its descendants have adopted has left them.
void send_away(SceneState& scene, Id id) {
  const std::uint32_t root = scene.table.find(id);
  if (root == no_index) {
    return;
  }
  scene.table.for_family(root, [&](std::uint32_t index) {
    for (std::uint32_t child = scene.actors[index].first_child; child != no_index;) {
      const std::uint32_t each = std::exchange(child, scene.actors[child].next_sibling);
      if (scene.has(each, flag::adopted)) {
        scene.table.disown(each);
        scene.clear(each, flag::adopted);
        scene.set(each, flag::orphaned);
      }
    }
  });
  park_family(scene, root, replaced);
}

void erase(SceneState& scene, Id id) {
  if (Parked* record = scene.store.find_parked(id)) {
    discard(scene, *record);
  }
  while (Parked* carried = scene.store.find_carried(id)) {
    Parked record = scene.store.unpark(*carried);
    record.carrier = {};
    if ((record.ties & tied::adopted) != 0) {
      record.ties ^= tied::adopted | tied::orphaned;
    }
    scene.store.park(record);
  }
  scene.store.forget(id);
  scene.marks.set(id, 0);
}

/// Calls `visit(const ObjectPlace&)` for a baked object and each of its descendants.
template <class Visit>
void for_each_member(const Seed& seed, Visit visit) {
  visit(seed.root);
  seed.source.for_each_descendant(seed.root, 0,
                                  [&](const ObjectPlace& place, std::uint32_t /*parent*/) {
                                    visit(place);
                                    return 0U;
                                  });
}

template <class Visit>
void for_each_id(const Seed& seed, Visit visit) {
  for_each_member(seed, [&](const ObjectPlace& place) {
    if (const Id id = Object(place).id()) {
      visit(id);
    }
  });
}

/// A destructor may move what has not left yet, so this goes on until the whole family is away.
void send_family_away(SceneState& scene, const Seed& seed) {
  dismiss_all(scene, replaced, [&] {
    for_each_id(seed, [&](Id id) { send_away(scene, id); });
    for_each_member(seed, [&](const ObjectPlace& place) {
      const std::uint32_t slot = scene.pages.slot_of(place);
      if (slot != no_index && scene.has(slot, flag::forwarded)) {
        park_family(scene, scene.follow(slot), replaced);
      }
    });
    for_each_member(seed, [&](const ObjectPlace& place) {
      if (const std::uint32_t slot = scene.pages.slot_of(place);
          is_static_and_present(scene, slot)) {
        scene.leaving.add(slot);
      }
    });
  });
  for_each_member(seed, [&](const ObjectPlace& place) {
    if (const std::uint32_t slot = scene.pages.slot_of(place); is_static_and_present(scene, slot)) {
      hide(scene, slot);
    }
  });
}

void show_as_baked(SceneState& scene, const Seed& seed) {
  for_each_member(seed, [&](const ObjectPlace& place) {
    if (const std::uint32_t slot = scene.pages.slot_of(place);
        slot != no_index && scene.has(slot, flag::absent)) {
      scene.flags[slot] = Object(place).is_dormant() ? flag::dormant : 0;
      welcome(scene, slot);
    }
  });
}

/// If there is no room for the child now, its parent is parked, and comes back with it when there
/// is.
void rejoin_actor(SceneState& scene, Id id, std::uint32_t parent) {
  const FamilyPages source = source_of(scene, parent);
  const std::optional<ObjectPlace> place = source.find(scene.schema, id);
  if (!place) {
    return;
  }
  const Seed seed{source, *place, scene.has(parent, flag::on_copy)};
  const std::size_t count = count_new_actors(scene, seed);
  if (count <= scene.table.room(false) &&
      (!seed.is_copy || scene.travellers.used + count <= scene.travellers.capacity)) {
    bring_back(scene, id, scene.actors[parent].home, seed, false);
  } else if (const std::uint32_t top = scene.table.top_of(parent); scene.has(top, flag::recorded)) {
    park_family(scene, top);
  }
}

Status reset_family(SceneState& scene, const Seed& seed) {
  const Object root(seed.root);
  if (root.parent() && is_destroyed(scene, root.parent())) {
    return Status(Code::destroyed);
  }
  send_family_away(scene, seed);
  for_each_id(seed, [&](Id id) { erase(scene, id); });
  const std::uint32_t parent = find_slot(scene, root.parent());
  if (parent != no_index && scene.is_actor(parent)) {
    rejoin_actor(scene, root.id(), parent);
  } else if (parent != no_index || !root.parent()) {
    show_as_baked(scene, seed);
  }
  return {};
}

/// The chunk need not be loaded, and `home` is `no_index` if it has no named object.
void reset_chunk(SceneState& scene, const LoadedLevel* level, std::uint32_t chunk,
                 std::uint32_t home) {
  const bool is_loaded = level != nullptr && level->is_loaded(chunk);
  const auto for_each_named = [&](auto visit) {
    if (home != no_index) {
      std::ranges::for_each(scene.homes.entries_of(home).of(scene.rules.named_ids),
                            [&](std::uint64_t id) { visit(Id{id}); });
    } else if (is_loaded) {
      for (const Object object : Chunk(*level, chunk).objects()) {
        object.id() ? visit(object.id()) : void();
      }
    }
  };
  for_each_named([&](Id id) { send_away(scene, id); });
  if (is_loaded) {
    remove_pages(scene, level->pages_of(level->directory().chunks[chunk]), replaced);
  }
  for_each_named([&](Id id) { erase(scene, id); });
  if (is_loaded) {
    add_chunk(scene, *level, chunk);
  }
}

/// `chunk` is the id of `level:chunk`.
void put_copies_back(SceneState& scene, Id chunk) {
  for (const CopyGroupRecord& group : scene.rules.copy_groups) {
    if (group.chunk == chunk.value) {
      scene.store.forget({group.id});
      ++scene.copies_revision;
    }
  }
}

/// Runs a reset as a step of the world is run, so that the game's code can load nothing meanwhile.
template <class Reset>
Status as_a_step(SceneState& scene, Reset reset) {
  if (scene.world.is_busy()) {
    return Status(Code::busy);
  }
  scene.world.is_stepping = true;
  give_back_borrowed(scene);
  const Status status = reset();
  scene.following.must_rate = scene.following.has_moved = true;
  announce_additions(scene);
  scene.world.is_stepping = false;
  return status;
}

}  // namespace
}  // namespace detail

Status Scene::reset(Id id) {
  detail::SceneState& scene = detail::SceneState::of(*core_);
  return detail::as_a_step(scene, [&] {
    if (const std::optional<detail::Seed> seed = find_seed(scene, {.id = id})) {
      return detail::reset_family(scene, *seed);
    }
    const std::uint32_t entry = scene.homes.find(id);
    if (entry == detail::no_index) {
      return Status(Code::not_present);
    }
    detail::Draft draft;
    Status status = scene.fetcher.copy_from_file(scene.homes.home_of(entry), id, draft);
    detail::FamilyCopy* copy = status ? scene.room.add_borrowed(draft) : nullptr;
    if (copy == nullptr) {
      return status ? detail::too_large_to_travel() : status;
    }
    status = detail::reset_family(scene, {family_pages(scene, copy->pages()),
                                          *place_at(scene.schema, *copy->pages()[0], 0), true});
    scene.room.release(*copy);
    return status;
  });
}

Status Scene::reset_chunk(std::string_view name) {
  detail::SceneState& scene = detail::SceneState::of(*core_);
  const std::size_t colon = name.find(':');
  const detail::LevelRecord* record = colon != std::string_view::npos
                                          ? scene.world.manifest.find_level(name.substr(0, colon))
                                          : scene.world.place(detail::LevelRole::ordinary).wanted();
  if (record == nullptr) {
    return Status(Code::unknown_level, name);
  }
  const std::string_view chunk_name = name.substr(colon + 1);
  const std::uint32_t number = scene.world.manifest.index_of(*record);
  const detail::LoadedLevel* level = loaded_level(scene, number);
  const auto home = std::ranges::find_if(
      scene.rules.homes, [&, hash = id_of(chunk_name).value](const detail::HomeRecord& each) {
        return each.level == number && each.is_prefab == 0 && each.name == hash;
      });
  const bool has_home = home != scene.rules.homes.end();
  const std::uint32_t chunk =
      level != nullptr ? level->directory().find_chunk(chunk_name) : detail::no_index;
  const Id id = id_of(scene.world.manifest.name_of(*record), chunk_name);
  const bool has_copies =
      std::ranges::count(scene.rules.copy_groups, id.value, &detail::CopyGroupRecord::chunk) != 0;
  if (level != nullptr ? chunk == detail::no_index : !has_home && !has_copies) {
    return Status(Code::unknown_chunk, name);
  }
  return detail::as_a_step(scene, [&] {
    detail::put_copies_back(scene, id);
    detail::reset_chunk(
        scene, level, chunk,
        has_home ? static_cast<std::uint32_t>(home - scene.rules.homes.begin()) : detail::no_index);
    return Status();
  });
}

}  // namespace worldbake
