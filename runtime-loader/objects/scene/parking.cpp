#include "runtime-loader/objects/scene/parking.hpp"

#include <algorithm>
#include <cmath>

#include "runtime-loader/objects/scene/destroying.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake::detail {
namespace {

Id carrier_of(const SceneState& scene, std::uint32_t index) {
  std::uint32_t above = scene.actors[index].parent;
  while (above != no_index && !scene.has(above, flag::recorded)) {
    above = scene.actors[above].parent;
  }
  return above != no_index && !is_owned(scene, above) ? scene.actors[above].id : Id();
}

/// What an owned object had adopted goes on without it.
void drop_owned(SceneState& scene, std::uint32_t index) {
  const Id id = scene.actors[index].id;
  scene.store.unreserve(1, scene.table.spawns()[index].has_saved_fields ? 1 : 0);
  scene.store.forget(id);
  while (Parked* tombstone =
             scene.store.find_carried(id, [](const Parked& each) { return each.is_tombstone(); })) {
    discard(scene, *tombstone);
  }
}

void free_family(SceneState& scene, std::uint32_t root) {
  scene.table.disown(root);
  for (std::uint32_t index = root; index != no_index;) {
    Actor& actor = scene.actors[index];
    if (actor.first_child != no_index) {
      index = std::exchange(actor.first_child, scene.actors[actor.first_child].next_sibling);
    } else {
      free_actor(scene, std::exchange(index, actor.parent));
    }
  }
}

}  // namespace

float reach_of(const SceneState& scene, std::uint32_t index) {
  const Position& centre = scene.nodes[index].position;
  double reach = 0;
  scene.table.for_family(index, [&](std::uint32_t member) {
    const auto& [x, y, z] = scene.nodes[member].position;
    const Coordinates gap{x - centre.x, y - centre.y, z - centre.z};
    // A descendant that has moved for itself is loaded by its own place.
    if (member == index || !scene.has(member, flag::moved)) {
      reach = std::max(reach, std::sqrt(gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2]) +
                                  scene.nodes[member].radius);
    }
  });
  return static_cast<float>(std::min(reach, 1e30));
}

bool is_owned(const SceneState& scene, std::uint32_t index) {
  while (scene.table.is_spawned(index) && scene.table.spawns()[index].owner_count == 0) {
    index = scene.has(index, flag::adopted) ? no_index : scene.actors[index].parent;
  }
  return scene.table.is_spawned(index);
}

Parked describe_actor(const SceneState& scene, std::uint32_t index) {
  const Actor& actor = scene.actors[index];
  const auto bit_for = [&](unsigned flags, std::uint8_t bit) {
    return scene.has(index, flags) ? bit : std::uint8_t{0};
  };
  Parked record{.id = actor.id,
                .carrier = carrier_of(scene, index),
                .placement = placement_of(scene, index),
                .level = actor.level,
                .home = actor.home,
                .reach = scene.has(index, flag::moved) ? reach_of(scene, index) : 0,
                .happenings = bit_for(flag::moved, happened::moved)};
  record.ties = bit_for(flag::adopted, record.carrier ? tied::adopted : tied::orphaned) |
                bit_for(flag::orphaned, tied::orphaned) |
                bit_for(flag::keeps_loaded, tied::keeps_loaded);
  if (scene.table.is_spawned(index)) {
    const Spawn& spawn = scene.table.spawns()[index];
    record.origin = spawn.origin;
    record.spawned_with = spawn.spawned_with;
    record.has_saved_fields = spawn.has_saved_fields;
    record.happenings |=
        happenings_for(Object(scene.place_of(index)), scene.has(index, flag::dormant));
  }
  return record;
}

void park_dismissed(SceneState& scene, std::uint32_t root) {
  scene.table.for_family(root, [&](std::uint32_t index) {
    if (scene.has(index, flag::recorded)) {
      is_owned(scene, index) ? drop_owned(scene, index)
                             : scene.store.park(describe_actor(scene, index));
    }
  });
  free_family(scene, root);
  scene.following.must_rate = true;
}

void park_family(SceneState& scene, std::uint32_t root, ObjectEvent::Kind reason) {
  const Handle handle = scene.handle_of(root);
  dismiss_all(scene, reason, [&] {
    if (root = scene.locate(handle); root != no_index) {
      scene.table.for_family(root, [&](std::uint32_t index) { scene.leaving.add(index); });
    }
  });
  if (root != no_index) {
    park_dismissed(scene, root);
  }
}

// A loaded child joins its borrowed parent so that it is moved and destroyed with it.
void give_back(SceneState& scene, std::uint32_t root) {
  scene.table.for_family(root, [&](std::uint32_t index) {
    for (std::uint32_t child = scene.actors[index].first_child; child != no_index;) {
      const std::uint32_t each = std::exchange(child, scene.actors[child].next_sibling);
      if (!scene.has(each, flag::borrowed)) {
        scene.table.disown(each);
      }
    }
  });
  park_dismissed(scene, root);
}

void give_back_borrowed(SceneState& scene, bool spares_last) {
  if (scene.table.borrowed_count() == 0) {
    return;
  }
  const std::uint32_t last =
      spares_last && scene.last_borrowed ? scene.locate(scene.last_borrowed) : no_index;
  const std::uint32_t spared = last != no_index ? scene.table.top_of(last) : no_index;
  scene.table.for_each([&](std::uint32_t index) {
    const std::uint32_t parent = scene.actors[index].parent;
    if (scene.has(index, flag::borrowed) && !scene.has(index, flag::doomed) && index != spared &&
        (parent == no_index || !scene.has(parent, flag::borrowed))) {
      give_back(scene, index);
    }
  });
}

std::uint32_t find_spawned_with(const SceneState& scene, Id spawned_with, Id member) {
  const auto is_it = [&](std::uint32_t index) {
    return scene.table.is_spawned(index) && scene.table.spawns()[index].origin.member == member &&
           scene.table.spawns()[index].spawned_with == spawned_with;
  };
  std::uint32_t found = no_index;
  const auto look_at = [&](std::uint32_t index) { found = is_it(index) ? index : found; };
  if (const std::uint32_t root = scene.table.find(spawned_with); root != no_index) {
    scene.table.for_family(root, look_at);
  }
  if (found == no_index) {
    scene.table.for_each(look_at);
  }
  return found;
}

}  // namespace worldbake::detail
