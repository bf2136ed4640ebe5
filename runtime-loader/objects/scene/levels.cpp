#include "runtime-loader/objects/scene/levels.hpp"

namespace worldbake::detail {
namespace {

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

const LoadedLevel* loaded_level(const SceneState& scene, std::uint32_t level) {
  const LevelRecord& record = scene.world.manifest.levels[level];
  const LoadedLevel* loaded = scene.levels[static_cast<std::size_t>(record.role)];
  return loaded != nullptr && &loaded->record() == &record ? loaded : nullptr;
}

bool is_loaded_or_coming(const SceneState& scene, std::uint32_t level) {
  const LevelRecord& record = scene.world.manifest.levels[level];
  const LevelPlace& place = scene.world.place(record.role);
  return loaded_level(scene, level) != nullptr ||
         (place.wanted() == &record && !place.is_settled());
}

std::uint32_t active_level(const SceneState& scene) {
  if (scene.chosen_level != no_index && is_loaded_or_coming(scene, scene.chosen_level)) {
    return scene.chosen_level;
  }
  const LoadedLevel* loaded = scene.levels[static_cast<std::size_t>(LevelRole::ordinary)];
  const LevelRecord* current =
      loaded != nullptr ? &loaded->record() : scene.world.place(LevelRole::ordinary).wanted();
  const LevelRecord* airlock = scene.world.place(LevelRole::airlock).wanted();
  const LevelRecord* active =
      airlock != nullptr && (scene.world.is_in_airlock || current == nullptr) ? airlock : current;
  return active != nullptr ? scene.world.manifest.index_of(*active) : resident_level;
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

void give_switches(const SceneState& scene, LoadedLevel& level) {
  for_each_switch(level, scene.rules,
                  [&](auto layer, auto index) { level.layers()[layer] = scene.switches[index]; });
}

void take_switches(SceneState& scene, const LoadedLevel& level) {
  for_each_switch(level, scene.rules,
                  [&](auto layer, auto index) { scene.switches[index] = level.layers()[layer]; });
}

}  // namespace worldbake::detail
