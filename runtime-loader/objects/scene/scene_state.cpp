#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {
namespace {

constexpr LevelRole arrival_order[] = {LevelRole::resident, LevelRole::airlock,
                                       LevelRole::ordinary};

}  // namespace

// NOLINTNEXTLINE(readability-make-member-function-const): it changes what the span points at.
void SceneState::reset_switches() {
  for (std::size_t index = 0; index < rules.switches.size(); ++index) {
    switches[index] = rules.switches[index].starts_enabled != 0;
  }
}

void SceneState::attach() {
  for (const LevelRole role : arrival_order) {
    if (LoadedLevel* level = world.place(role).level()) {
      level_arrived(*level);
      for (std::uint32_t chunk = 0; chunk < level->chunks().size(); ++chunk) {
        if (level->is_loaded(chunk)) {
          chunk_arrived(*level, chunk);
        }
      }
    }
  }
  world.invalidate();
}

void SceneState::detach() {
  for (std::size_t place = std::size(arrival_order); place-- > 0;) {
    if (LoadedLevel* level = world.place(arrival_order[place]).level()) {
      for (std::uint32_t chunk = 0; chunk < level->chunks().size(); ++chunk) {
        if (level->is_loaded(chunk)) {
          chunk_leaving(*level, chunk);
        }
      }
      level_leaving(*level);
    }
  }
}

Entity SceneState::find(Id id) {
  const std::uint32_t index = table.find(id);
  if (index != no_index && !slots[index].has(Slot::absent)) {
    return slots[index].has(Slot::named) ? Entity(*this, index) : Entity(Code::not_loaded);
  }
  bool is_destroyed = false;
  if (index != no_index) {
    is_destroyed = !table.is_spawned(index);
  } else if (is_spawned_id(id)) {
    is_destroyed = store.find(id, Block::unknown_spawn) == nullptr;
  } else if (const Block* block = store.find(id, Block::placement)) {
    is_destroyed = (block->happenings & happened::destroyed) != 0;
  }
  return Entity(is_destroyed ? Code::destroyed : Code::not_loaded);
}

Status SceneState::construct_waiting(std::size_t limit) {
  Status status;
  const InnerPass pass(*this);
  for (std::size_t left = waiting.size(); left > 0 && limit > 0 && !waiting.empty(); --left) {
    const std::uint32_t index = waiting.take();
    if (slots[index].has(Slot::doomed)) {
      continue;
    }
    if (classes.reserve(index)) {
      classes.construct(index);
      --limit;
    } else {
      status = status ? classes.exhaustion(slots[index]) : status;
      waiting.put_back(index);
    }
  }
  return status;
}

}  // namespace worldbake::detail
