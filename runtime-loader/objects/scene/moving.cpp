#include "runtime-loader/objects/scene/moving.hpp"

#include "runtime-loader/objects/scene/destroying.hpp"
#include "runtime-loader/objects/scene/finding.hpp"
#include "runtime-loader/objects/scene/growing.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/spatial/carrying.hpp"

namespace worldbake::detail {
namespace {

constexpr std::size_t most_generations = 256;

Placement as_baked(const SceneState& scene, std::uint32_t index) {
  const Object spawner(scene.place_of(index));
  return {spawner.position(), spawner.rotation()};
}

bool rides(const SceneState& scene, std::uint32_t index) {
  const std::uint32_t parent = scene.actors[index].parent;
  return parent != no_index && scene.has(parent, flag::displaced);
}

/// Makes an object an actor that has a place of its own, and updates `index`. The top of its family
/// gets one too, since that is what the family is parked by.
Status pin(SceneState& scene, std::uint32_t& index) {
  if (scene.has(index, flag::moved)) {
    return {};
  }
  const auto lacks_record = [&](std::uint32_t each) {
    return scene.id_at(each) && !scene.has(each, flag::recorded);
  };
  const std::uint32_t top =
      scene.is_actor(index) && scene.id_at(index) ? scene.table.top_of(index) : index;
  const std::uint32_t count =
      (lacks_record(index) ? 1U : 0U) + (top != index && lacks_record(top) ? 1U : 0U);
  if (count != 0 && !scene.store.reserve(count)) {
    return state_is_full();
  }
  const bool is_top = top == index;
  const std::uint32_t actor = scene.is_actor(index) ? index : make_actor(scene, index);
  if (actor == no_index) {
    scene.store.unreserve(count);
    return too_many_actors(false);
  }
  index = actor;
  for (const std::uint32_t each : {actor, is_top ? actor : top}) {
    scene.set(each, flag::moved | flag::displaced | (scene.id_at(each) ? flag::recorded : 0));
    scene.marks.note(scene.id_at(each));
  }
  scene.following.has_moved = true;
  return {};
}

/// An object that is put back exactly where it was baked needs no record, unless something else
/// depends on that.
void forget_move_if_home(SceneState& scene, std::uint32_t index) {
  const Actor& actor = scene.actors[index];
  if (actor.static_slot == no_index ||
      scene.has(index, has_left_parent | flag::keeps_loaded | flag::borrowed) ||
      rides(scene, index) || placement_of(scene, index) != as_baked(scene, index) ||
      actor.level != level_of(scene, actor.static_slot) ||
      scene.store.find_carried(actor.id) != nullptr) {
    return;
  }
  bool carries = false;
  scene.table.for_family(index, [&](std::uint32_t each) {
    carries = carries || (each != index && scene.has(each, flag::recorded));
  });
  if (!carries) {
    scene.store.unreserve(scene.has(index, flag::recorded) ? 1 : 0);
    scene.clear(index, flag::moved | flag::displaced | flag::recorded);
  }
}

/// One move of a family.
struct Journey {
  Placement from;
  Placement to;
  std::uint32_t level;
};

void carry_parked(SceneState& scene, Id carrier, const Journey& journey) {
  scene.store.find_carried(carrier, [&](Parked& record) {
    record.placement = carried(record.placement, journey.from, journey.to);
    record.level = journey.level;
    record.distance = 0;
    scene.following.must_rate = true;
    carry_parked(scene, record.id, journey);
    return false;
  });
}

void travel(SceneState& scene, std::uint32_t root, const Journey& journey) {
  scene.table.for_family(root, [&](std::uint32_t index) {
    if (index == root) {
      put_at(scene, index, journey.to);
    } else if (scene.has(index, flag::moved)) {
      put_at(scene, index, carried(placement_of(scene, index), journey.from, journey.to));
    } else {
      put_as_baked(scene, index);
    }
    scene.actors[index].level = journey.level;
    // A new spawn is not in the grid until its pass ends.
    if (scene.has(index, flag::listed) ||
        !(scene.has(index, flag::borrowed) || scene.table.is_spawned(index))) {
      scene.grid.touch(index);
    }
    carry_parked(scene, scene.actors[index].id, journey);
  });
  scene.following.has_moved = true;
}

/// Takes an object out of its family. A spawned child leaves a tombstone, or its parent would seem
/// to lack a child that a patch has added.
Status break_away(SceneState& scene, std::uint32_t& index) {
  const bool needs_tombstone = scene.table.is_spawned(index) &&
                               scene.actors[index].parent != no_index &&
                               !scene.has(index, has_left_parent);
  if (needs_tombstone && !scene.store.reserve(1)) {
    return state_is_full();
  }
  if (const Status status = pin(scene, index); !status) {
    return status;  // Pinning a spawned object cannot fail, so nothing is reserved.
  }
  if (needs_tombstone) {
    const Spawn& spawn = scene.table.spawns()[index];
    scene.store.park(tombstone_for(next_spawned_id(scene),
                                   scene.actors[scene.actors[index].parent].id, spawn.origin,
                                   spawn.spawned_with));
  }
  scene.table.disown(index);
  scene.clear(index, flag::adopted);
  scene.set(index, flag::orphaned);
  return {};
}

/// Whether an object can be taken away from its chunk and from its baked parent.
Status check_free_to_go(const SceneState& scene, std::uint32_t index) {
  if (scene.has(index, flag::doomed) || !scene.id_at(index)) {
    return Status(scene.has(index, flag::doomed) ? Code::destroyed : Code::not_saved);
  }
  return scene.figures.is_version_1 && !scene.table.is_spawned(index)
             ? Status(Code::travellers_full, "the bake is of format version 1; bake it again")
             : Status();
}

bool can_be_child_of(const SceneState& scene, std::uint32_t index, std::uint32_t parent) {
  std::size_t depth = 0;
  for (std::uint32_t above = parent; above != no_index; above = find_parent(scene, above)) {
    if (above == index || ++depth >= most_generations) {
      return false;
    }
  }
  bool is_shallow = true;
  if (scene.is_actor(index)) {
    scene.table.for_family(index, [&](std::uint32_t each) {
      std::size_t own = depth;
      for (; each != index && own < most_generations; each = scene.actors[each].parent) {
        ++own;
      }
      is_shallow = is_shallow && own < most_generations;
    });
  }
  return is_shallow;
}

}  // namespace

void put_as_baked(SceneState& scene, std::uint32_t index) {
  if (rides(scene, index)) {
    const std::uint32_t parent = scene.actors[index].parent;
    scene.set(index, flag::displaced);
    put_at(scene, index,
           carried(as_baked(scene, index), as_baked(scene, parent), placement_of(scene, parent)));
  } else {
    scene.clear(index, flag::displaced);
    put_at(scene, index, as_baked(scene, index));
  }
}

Status move_family(SceneState& scene, std::uint32_t index, std::uint32_t level,
                   const Placement& placement) {
  const Journey journey{placement_of(scene, index), placement, level};
  const bool changes_level = level != level_of(scene, index);
  if (!placement.is_within_reach()) {
    return Status(Code::out_of_range);
  }
  if ((!changes_level && placement == journey.from) || scene.has(index, flag::doomed)) {
    return {};
  }
  Status status = changes_level ? check_free_to_go(scene, index) : Status();
  if (status) {
    const bool has_parent = changes_level && (scene.has(index, flag::adopted) ||
                                              Object(scene.place_of(index)).parent());
    status = has_parent ? break_away(scene, index) : pin(scene, index);
  }
  if (status) {
    travel(scene, index, journey);
    forget_move_if_home(scene, index);
  }
  return status;
}

Status change_parent(SceneState& scene, std::uint32_t index, std::uint32_t parent) {
  Status status = check_free_to_go(scene, index);
  if (!status || parent == no_index) {
    const bool has_parent =
        scene.has(index, flag::adopted) || Object(scene.place_of(index)).parent();
    return status && has_parent ? break_away(scene, index) : status;
  }
  if (status = check_free_to_go(scene, parent); !status) {
    return status;
  }
  if (scene.has(index, flag::borrowed) != scene.has(parent, flag::borrowed)) {
    return Status(Code::not_loaded);
  }
  if (!can_be_child_of(scene, index, parent)) {
    return Status(Code::out_of_range);
  }
  if (status = pin(scene, parent); !status) {
    return status;
  }
  index = scene.follow(index);
  if (status = break_away(scene, index); status) {
    scene.table.adopt(parent, index);
    scene.clear(index, flag::orphaned);
    scene.set(index, flag::adopted);
    const Placement here = placement_of(scene, index);
    travel(scene, index, {here, here, scene.actors[parent].level});
  }
  return status;
}

Status set_kept_loaded(SceneState& scene, std::uint32_t index, bool is_kept) {
  if (scene.has(index, flag::keeps_loaded) == is_kept) {
    return {};
  }
  Status status = check_free_to_go(scene, index);
  if (status && (status = pin(scene, index))) {
    is_kept ? scene.set(index, flag::keeps_loaded) : scene.clear(index, flag::keeps_loaded);
    scene.following.has_moved = true;
  }
  return status;
}

}  // namespace worldbake::detail
