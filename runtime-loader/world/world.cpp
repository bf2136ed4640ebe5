#include "worldbake/world.hpp"

#include <cassert>
#include <new>

#include "formats/file/memory_plan.hpp"
#include "runtime-loader/world/world_state.hpp"

namespace worldbake {
namespace {

using detail::LevelRole;
using detail::LoadedLevel;
using detail::ObjectPlace;

Object object_at(const std::optional<ObjectPlace>& place) {
  return place ? Object(*place) : Object(Code::not_loaded);
}

}  // namespace

Result<World> World::open(Files& files, std::span<std::byte> buffer) {
  static_assert(sizeof(detail::WorldState) <= detail::plan::world_state_bytes);
  detail::Stack stack(buffer);
  std::byte* memory = stack.allocate(detail::plan::world_state_bytes);
  if (memory == nullptr) {
    return Status(Code::out_of_memory, detail::FileName().view());
  }
  auto& state = *new (memory) detail::WorldState{files, stack};
  Status status = state.read_manifest();
  if (status) {
    status = state.load(state.manifest.levels.front());
  }
  return status ? Result<World>(World(state)) : status;
}

std::string_view World::name() const {
  return state_->manifest.world.name.of(state_->manifest.schema.text);
}

UpAxis World::up_axis() const {
  return state_->manifest.world.up_axis == 2 ? UpAxis::z : UpAxis::y;
}

MemoryUse World::memory() const {
  return {state_->stack.capacity(), state_->stack.used(), state_->stack.peak()};
}

std::size_t World::level_count() const {
  return state_->manifest.levels.size() - 1;
}

std::string_view World::level_name(std::size_t index) const {
  assert(index < level_count());
  return state_->manifest.name_of(state_->manifest.levels[index + 1]);
}

Status World::load_level(std::string_view name) {
  const detail::LevelRecord* record = state_->manifest.find_level(name);
  if (record == nullptr) {
    return Status(Code::unknown_level, name);
  }
  return record->role == LevelRole::resident ? Status() : state_->load(*record);
}

void World::unload_level() {
  state_->unload(LevelRole::ordinary);
}

void World::unload_airlock() {
  state_->unload(LevelRole::airlock);
}

Status World::load_chunk(std::string_view name) {
  const std::optional<LoadedLevel>& level = state_->place(LevelRole::ordinary).level;
  const std::uint32_t chunk = level ? level->directory().find_chunk(name) : detail::no_index;
  if (chunk == detail::no_index) {
    return Status(Code::unknown_chunk, name);
  }
  return state_->chunks->push_with_dependencies(chunk);
}

void World::unload_chunks() {
  if (state_->chunks) {
    state_->chunks->clear();
  }
}

Result<Level> World::level(std::string_view name) const {
  const std::optional<Level> found = state_->ask_levels([&](const LoadedLevel& level) {
    return level.name() == name ? std::optional(Level(level)) : std::nullopt;
  });
  return found ? Result<Level>(*found) : Status(Code::not_loaded, name);
}

Object World::find(Id id) const {
  const std::optional<ObjectPlace> place =
      state_->ask_levels([&](const LoadedLevel& level) { return level.find_object(id); });
  return object_at(place || !state_->chunks ? place : state_->chunks->find_object(id));
}

Object World::find(std::string_view name) const {
  if (name.find(':') != std::string_view::npos) {
    return find(id_of(name));
  }
  return object_at(state_->ask_levels([&](const LoadedLevel& level) {
    const Object object = find(id_of(level.name(), name));
    return object ? std::optional(object.place()) : std::nullopt;
  }));
}

Object World::prefab(Id id) const {
  return object_at(
      state_->ask_levels([&](const LoadedLevel& level) { return level.find_prefab(id); }));
}

Result<Resource> World::resource(Id id, ResourceKind kind) const {
  const std::optional<Resource> found =
      state_->ask_levels([&](const LoadedLevel& level) { return level.find_resource(id, kind); });
  return found ? Result<Resource>(*found) : Status(Code::not_loaded);
}

Result<Resource> World::resource(std::string_view name, ResourceKind kind) const {
  const Result<Resource> found = resource(id_of(name), kind);
  return found ? found : Status(Code::not_loaded, name);
}

detail::PageSet World::pages() const {
  detail::PageSet pages{&state_->manifest.schema};
  for (std::size_t index = 0; index < pages.lists.size(); ++index) {
    if (const std::optional<LoadedLevel>& level = state_->places[index].level) {
      pages.lists[index] = level->live_pages();
    }
  }
  return pages;
}

}  // namespace worldbake
