// The methods of World that only read.

#include "worldbake/world.hpp"

#include <cassert>

#include "runtime-loader/world/world_state.hpp"

namespace worldbake {
namespace {

using detail::LoadedLevel;
using detail::ObjectPlace;

Object object_at(const std::optional<ObjectPlace>& place) {
  return place ? Object(*place) : Object(Code::not_loaded);
}

}  // namespace

std::string_view World::name() const {
  return state_->manifest.world.name.of(state_->manifest.schema.text);
}

UpAxis World::up_axis() const {
  return state_->manifest.world.up_axis == 2 ? UpAxis::z : UpAxis::y;
}

Usage World::memory() const {
  return {state_->stack.capacity(), state_->stack.used(), state_->stack.peak()};
}

Usage World::gpu_memory() const {
  return state_->context.uploader != nullptr ? state_->context.uploader->usage : Usage();
}

Usage World::on_demand_memory() const {
  return state_->context.on_demand.buffer.usage;
}

std::size_t World::level_count() const {
  return state_->manifest.levels.size() - 1;
}

std::string_view World::level_name(std::size_t index) const {
  assert(index < level_count());
  return state_->manifest.name_of(state_->manifest.levels[index + 1]);
}

std::size_t World::source_count() const {
  return state_->sources.size();
}

Result<Level> World::level(std::string_view name) const {
  const std::optional<Level> found = state_->ask_levels([&](const LoadedLevel& level) {
    return level.name() == name ? std::optional(Level(level)) : std::nullopt;
  });
  if (found) {
    return *found;
  }
  const detail::LevelRecord* record = state_->manifest.find_level(name);
  const bool is_wanted = record != nullptr && state_->place(record->role).wanted() == record;
  return is_wanted ? state_->place(record->role).status(state_->manifest)
                   : Status(Code::not_loaded, name);
}

Object World::find(Id id) const {
  return object_at(
      state_->ask_levels([&](const LoadedLevel& level) { return level.find_object(id); }));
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
  std::optional<Resource> found =
      state_->ask_levels([&](const LoadedLevel& level) { return level.find_resource(id, kind); });
  const detail::PartLoader* travel = state_->context.loaders[detail::LoadingContext::travel_level];
  if (!found && travel != nullptr) {
    found = travel->level().find_resource(id, kind);
  }
  return found ? Result<Resource>(*found) : Status(Code::not_loaded);
}

Result<Resource> World::resource(std::string_view name, ResourceKind kind) const {
  const Result<Resource> found = resource(id_of(name), kind);
  return found ? found : Status(Code::not_loaded, name);
}

detail::PageSet World::pages() const {
  detail::PageSet pages{&state_->manifest.schema};
  for (std::size_t index = 0; index < pages.lists.size(); ++index) {
    if (const LoadedLevel* level = state_->places[index].level()) {
      pages.lists[index] = level->live_pages();
    }
  }
  return pages;
}

}  // namespace worldbake
