// What a scene does when its world calls it.

#include "runtime-loader/objects/scene/arrivals.hpp"
#include "runtime-loader/objects/scene/following.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/spawning.hpp"
#include "runtime-loader/objects/scene/wanting.hpp"

namespace worldbake::detail {
namespace {

std::size_t role_of(const LoadedLevel& level) {
  return static_cast<std::size_t>(level.record().role);
}

}  // namespace

void SceneState::begin_step() {
  give_back_borrowed(*this);
}

void SceneState::follow_sources(bool streams) {
  if (!world.is_closing) {
    review(*this, streams);
    announce_additions(*this);
  } else if (levels[static_cast<std::size_t>(LevelRole::resident)] == nullptr) {
    fetcher.cancel();
    room.close();
  }
}

void SceneState::end_step(bool must_fit) {
  room.request(must_fit);
  fetcher.request();
}

bool SceneState::is_done() const {
  return fetcher.is_idle() && room.is_done();
}

// A lack of room is no failure to load, so only `Scene::update` reports that.
Status SceneState::first_failure() const {
  const Code code = following.shortage.code();
  const bool lacks_room = code == Code::travellers_full || code == Code::too_many_spawned ||
                          code == Code::too_many_moved;
  return code == Code::ok || lacks_room ? room.first_failure() : following.shortage;
}

void SceneState::retry() {
  for (Parked& record : store.parked()) {
    record.has_failed = false;
  }
  following.must_rate = true;
  room.retry();
}

void SceneState::level_arrived(LoadedLevel& level) {
  levels[role_of(level)] = &level;
  recent_prefabs = {};
  following.has_new_chunks = true;
  give_switches(*this, level);
  if (level.record().role == LevelRole::ordinary) {
    learn_layers(*this, level);
  }
}

void SceneState::chunk_arrived(const LoadedLevel& level, std::uint32_t chunk) {
  add_chunk(*this, level, chunk);
}

void SceneState::chunk_leaving(const LoadedLevel& level, std::uint32_t chunk) {
  following.leaving_chunk = level.record().role == LevelRole::ordinary ? chunk : no_index;
  remove_pages(*this, level.pages_of(level.directory().chunks[chunk]), reason_for_leaving(*this));
  following.leaving_chunk = no_index;
}

void SceneState::level_leaving(const LoadedLevel& level) {
  levels[role_of(level)] = nullptr;
  recent_prefabs = {};
  if (!is_detaching && chosen_level == index_of(*this, level)) {
    chosen_level = no_index;
  }
  if (const std::span prefabs = level.directory().prefabs; !prefabs.empty()) {
    ChunkRecord all;
    all.pages = {prefabs.front().pages.first,
                 prefabs.back().pages.end() - prefabs.front().pages.first};
    remove_pages(*this, level.pages_of(all), reason_for_leaving(*this));
  }
  park_unwanted(*this);
  following.has_new_chunks = true;
  take_switches(*this, level);
}

void SceneState::prefab_arrived() {
  following.must_rate = true;
}

// A prefab that has instances is held. It can still leave if one was spawned during this very
// update, and that instance then waits for the prefab to come back.
void SceneState::prefab_left(const LoadedLevel& level, std::uint32_t unit) {
  recent_prefabs = {};
  remove_pages(*this, level.pages_of(level.directory().unit(unit)), ObjectEvent::Kind::unloaded);
  serve_tickets(world);
}

bool SceneState::hold_prefabs() {
  return hold_spawned_prefabs(*this);
}

std::uint32_t find_traveller(const SceneCore& scene, Handle handle) {
  return SceneState::of(scene).table.find_loose(handle);
}

}  // namespace worldbake::detail
