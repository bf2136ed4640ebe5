#include "runtime-loader/objects/scene/arrivals.hpp"

#include <algorithm>
#include <cassert>

#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/moving.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/scene/spawning.hpp"

namespace worldbake::detail {
namespace {

/// Runs are kept this short, so that one change makes a query look at no more slots than this.
constexpr std::uint32_t longest_run = 255;

constexpr LevelRole arrival_order[] = {LevelRole::resident, LevelRole::airlock,
                                       LevelRole::ordinary};

std::uint8_t role_of(const LoadedLevel& level) {
  return static_cast<std::uint8_t>(level.record().role);
}

/// Scenery has no id, so its address serves as its key for as long as it is loaded.
Id key_of(const ObjectPlace& place) {
  constexpr std::uint64_t bit_mixer = 0xC2B2'AE3D'27D4'EB4F;  // It is odd, so no two keys merge.
  const auto address = std::uint64_t{reinterpret_cast<std::uintptr_t>(place.group)};
  return place.index < place.group->named_count ? Object(place).id()
                                                : Id{((address << 16U) + place.index) * bit_mixer};
}

/// The objects of one chunk.
class ChunkSlots {
 public:
  ChunkSlots(SceneState& scene, const LoadedLevel& level, std::uint32_t chunk)
      : scene_(scene),
        slots_(scene.slots),
        pages_(level.pages_of(level.directory().chunks[chunk])),
        level_(role_of(level)) {}

  std::size_t count() const {
    std::size_t total = 0;
    for (const PageHeader* page : pages_) {
      total += page->object_count;
    }
    return total;
  }

  void add() {
    // Runs are linked in order, so that a query goes through memory in order wherever one group
    // follows another of its type.
    std::uint32_t last = no_index;
    for_each_run([&](const ObjectPlace& first) {
      const bool follows = last != no_index && slots_[last].group->type == first.group->type;
      const std::uint32_t run = add_run(first);
      scene_.table.link_run(run, follows ? last : no_index);
      last = run;
    });
    for_each_slot([&](std::uint32_t index) { find_parent(index); });
    for_each_slot([&](std::uint32_t index) {
      if (slots_[index].parent == no_index) {
        scene_.table.for_family(index, [&](std::uint32_t member) { take_up_state(member); });
      }
    });
    // In a hand-made page, parents can form a cycle. No walk from a root has reached those objects.
    for_each_slot([&](std::uint32_t index) {
      if (Slot& slot = slots_[index]; slot.has(Slot::in_transit)) {
        slot.parent = slot.first_child = slot.next_sibling = no_index;
        take_up_state(index);
      }
    });
  }

  void remove() {
    if (!scene_.classes.classes().empty()) {
      const InnerPass pass(scene_);
      for_each_slot([&](std::uint32_t index) { slots_[index].set(Slot::in_transit); });
      for_each_slot([&](std::uint32_t index) { scene_.classes.release(index); });
    }
    for_each_slot([&](std::uint32_t index) {
      const Slot& slot = slots_[index];
      if (slot.run == index) {
        scene_.table.unlink_run(index);
      }
      if (!slot.has(Slot::named) && slot.has(Slot::edited)) {
        scene_.store.forget(slot.id);
      }
      hide(scene_, index);
      scene_.table.release(index);
    });
  }

 private:
  template <class Visit>
  void for_each_run(Visit visit) const {
    for (const PageHeader* page : pages_) {
      for (const GroupRecord& group : page->groups()) {
        for (std::uint32_t row = 0; row < group.count; row += longest_run) {
          visit(ObjectPlace{scene_.schema, page, &group, row});
        }
      }
    }
  }

  /// `visit` may release the slot.
  template <class Visit>
  void for_each_slot(Visit visit) const {
    for_each_run([&](const ObjectPlace& first) {
      for (std::uint32_t index = find_baked(scene_, first); index != no_index;) {
        visit(std::exchange(index, slots_[index].next));
      }
    });
  }

  std::uint32_t add_run(ObjectPlace place) {
    const std::uint32_t size = std::min(longest_run, place.group->count - place.index);
    std::uint32_t first = no_index;
    std::uint32_t* link = &first;
    for (const std::uint32_t end = place.index + size; place.index < end; ++place.index) {
      const std::uint32_t index = *link = scene_.table.take(false, key_of(place));
      bind_slot(scene_, index, place, level_);
      slots_[index].run = first;
      slots_[index].set(Slot::in_transit | Slot::shown);
      link = &slots_[index].next;
    }
    slots_[first].run_size = static_cast<std::uint8_t>(size);
    return first;
  }

  void find_parent(std::uint32_t index) {
    if (const Id id = Object(place_of(scene_, slots_[index])).parent()) {
      const std::uint32_t parent =
          scene_.table.find(id, [](const Slot& slot) { return slot.has(Slot::in_transit); });
      if (parent != no_index) {
        scene_.table.adopt(parent, index);
      }
    }
  }

  /// Gives an object the state that it had when it was last unloaded. Call this for the parent
  /// first.
  void take_up_state(std::uint32_t index) {
    Slot& slot = slots_[index];
    slot.clear(Slot::in_transit);
    const bool may_have_state = slot.has(Slot::named) && !scene_.store.empty();
    Block* block = may_have_state ? scene_.store.find(slot.id, Block::placement) : nullptr;
    const unsigned happenings = block != nullptr ? block->happenings : 0;
    if ((happenings & happened::destroyed) != 0 ||
        (slot.parent != no_index && slots_[slot.parent].has(Slot::absent))) {
      mark_run(scene_, index);
      hide(scene_, index);
      return;
    }
    if ((happenings & happened::woken) != 0) {
      slot.clear(Slot::dormant);
    }
    if ((happenings & happened::moved) != 0) {
      slot.set(Slot::moved | Slot::displaced);
      put_at(scene_, index, load<Placement>(block->contents().data()));
    } else {
      put_as_baked(scene_, index);
    }
    if (may_have_state) {
      take_up_parts(scene_, index);
    }
    scene_.grid.touch(index);
    if (slot.has(Slot::dormant)) {
      mark_run(scene_, index);
    } else if (scene_.classes.class_of(slot) != nullptr) {
      scene_.waiting.add(index);
    }
  }

  SceneState& scene_;
  std::span<Slot> slots_;
  PageList pages_;
  std::uint8_t level_;
};

/// Calls `visit(index in the level, index in the scene)` for each layer that can be switched.
template <class Visit>
void for_each_switch(const LoadedLevel& level, const SaveRules& rules, Visit visit) {
  const Directory& directory = level.directory();
  for (std::size_t layer = 0; layer < directory.layers.size(); ++layer) {
    const Id name = id_of(directory.layers[layer].name.of(directory.text));
    if (const std::uint32_t found = rules.find_switch(id_of(level.name()), name);
        found != no_index) {
      visit(layer, found);
    }
  }
}

}  // namespace

std::uint32_t find_baked(const SceneState& scene, const ObjectPlace& place) {
  return scene.table.find(key_of(place), [&](const Slot& slot) {
    return slot.group == place.group && slot.row == place.index;
  });
}

bool is_switch_on(const SceneState& scene, std::size_t switch_index) {
  bool result = scene.switches[switch_index];
  if (const LoadedLevel* level = scene.world.place(LevelRole::ordinary).level()) {
    for_each_switch(*level, scene.rules, [&](std::size_t layer, std::size_t index) {
      result = index == switch_index ? level->layers()[layer] : result;
    });
  }
  return result;
}

void reset_switches(SceneState& scene) {
  for (std::size_t index = 0; index < scene.rules.switches.size(); ++index) {
    scene.switches[index] = scene.rules.switches[index].starts_enabled != 0;
  }
}

void attach(SceneState& scene) {
  for (const LevelRole role : arrival_order) {
    if (LoadedLevel* level = scene.world.place(role).level()) {
      scene.level_arrived(*level);
      for (std::uint32_t chunk = 0; level->directory().is_chunk(chunk); ++chunk) {
        if (level->is_loaded(chunk)) {
          scene.chunk_arrived(*level, chunk);
        }
      }
    }
  }
  scene.world.invalidate();
  if (scene.world.manifest.extras.on_demand_blocks != 0) {
    serve_tickets(scene.world);
  }
}

void detach(SceneState& scene) {
  for (std::size_t place = std::size(arrival_order); place-- > 0;) {
    if (LoadedLevel* level = scene.world.place(arrival_order[place]).level()) {
      for (std::uint32_t chunk = 0; level->directory().is_chunk(chunk); ++chunk) {
        if (level->is_loaded(chunk)) {
          scene.chunk_leaving(*level, chunk);
        }
      }
      scene.level_leaving(*level);
    }
  }
}

void SceneState::level_arrived(LoadedLevel& level) {
  assert(pass_depth == 0 && "the world may not load during a pass or a query");
  levels[role_of(level)] = &level;
  recent_prefabs = {};
  for_each_switch(level, rules,
                  [&](auto layer, auto index) { level.layers()[layer] = switches[index]; });
  return_spawned(*this, role_of(level));
}

void SceneState::chunk_arrived(const LoadedLevel& level, std::uint32_t chunk) {
  assert(pass_depth == 0 && "the world may not load during a pass or a query");
  ChunkSlots objects(*this, level, chunk);
  if (objects.count() <= table.free_count(false)) {
    objects.add();
  } else {  // The count in the manifest is wrong, so the file is damaged.
    failure = Status(Code::damaged, FileName().view());
  }
}

void SceneState::chunk_leaving(const LoadedLevel& level, std::uint32_t chunk) {
  assert(pass_depth == 0 && "the world may not unload during a pass or a query");
  ChunkSlots(*this, level, chunk).remove();
}

void SceneState::level_leaving(const LoadedLevel& level) {
  assert(pass_depth == 0 && "the world may not unload during a pass or a query");
  levels[role_of(level)] = nullptr;
  recent_prefabs = {};
  park_spawned(*this, role_of(level), Id());
  for_each_switch(level, rules,
                  [&](auto layer, auto index) { switches[index] = level.layers()[layer]; });
}

void SceneState::prefab_arrived() {
  for (std::size_t role = 0; role < levels.size(); ++role) {
    if (levels[role] != nullptr) {
      return_spawned(*this, static_cast<std::uint8_t>(role));
    }
  }
}

// A prefab that has instances is held. It can still leave if one was spawned during this very
// update, and that instance then waits for the prefab to come back.
void SceneState::prefab_left(const LoadedLevel& level, std::uint32_t unit) {
  recent_prefabs = {};
  for (std::size_t role = 0; role < levels.size(); ++role) {
    const Id prefab{level.directory().unit(unit).key};
    if (levels[role] != nullptr && holder_of_prefab(*this, prefab, role) == &level) {
      park_spawned(*this, static_cast<std::uint8_t>(role), prefab);
    }
  }
  serve_tickets(world);
}

bool SceneState::hold_prefabs() {
  return hold_spawned_prefabs(*this);
}

}  // namespace worldbake::detail
