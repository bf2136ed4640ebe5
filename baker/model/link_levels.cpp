#include "baker/levels/hierarchy.hpp"
#include "baker/levels/linker.hpp"
#include "baker/model/model.hpp"

namespace worldbake::baker {
namespace {

/// Bakes into a level the prefabs that it wants, and those that they name in turn. A prefab's refs
/// are looked up in the level that holds it, so each level has a copy of its own.
void add_prefabs(Level& level, std::vector<const Prefab*> wanted, Model& model,
                 FamilyBuilder& builder, Diagnostics& diagnostics) {
  const Level& resident = model.levels.front();
  ObjectIndex own;
  while (!wanted.empty()) {
    const Prefab& prefab = *wanted.back();
    wanted.pop_back();
    if (resident.prefabs.contains(prefab.name.name) || level.prefabs.contains(prefab.name.name)) {
      continue;
    }
    Chunk& chunk = level.prefabs[prefab.name.name];
    chunk.name = prefab.name.name;
    chunk.place = prefab.name.place;
    chunk.level = &level;

    std::vector<Object*> objects;
    builder.build(prefab, objects);
    own.add(objects, diagnostics);
    place_families(
        objects, [&](const Object& /*root*/) -> Chunk& { return chunk; }, diagnostics);
    link_chunk(chunk, model.index, &own, model.arenas.front(), diagnostics);
    for (const auto& [name, named] : chunk.prefabs) {
      wanted.push_back(named);
    }
  }
}

std::vector<const Prefab*> prefabs_wanted_by(const Level& level, const PrefabTable& prefabs) {
  std::vector<const Prefab*> wanted;
  if (level.role == LevelRole::resident) {
    std::ranges::copy_if(prefabs.in_order(), std::back_inserter(wanted), &Prefab::is_spawnable);
  }
  for (const auto& [chunk_name, chunk] : level.chunks) {
    for (const auto& [name, prefab] : chunk.prefabs) {
      wanted.push_back(prefab);
    }
  }
  return wanted;
}

void mark_what_loads_with(Level& level) {
  std::vector<Chunk*> pending;
  for (auto& [name, chunk] : level.chunks) {
    if (!chunk.is_streamed) {
      pending.push_back(&chunk);
    }
  }
  for (auto& [name, prefab] : level.prefabs) {
    pending.push_back(&prefab);
  }
  while (!pending.empty()) {
    Chunk& chunk = *pending.back();
    pending.pop_back();
    if (!std::exchange(chunk.loads_with_level, true)) {
      for (const auto& [name, dependency] : chunk.dependencies) {
        pending.push_back(dependency.chunk);
      }
    }
  }
}

}  // namespace

std::vector<Chunk*> all_chunks(Levels& levels) {
  std::vector<Chunk*> chunks;
  for (Level& level : levels) {
    for (auto& [name, chunk] : level.chunks) {
      chunks.push_back(&chunk);
    }
  }
  return chunks;
}

void link_levels(Model& model, const Workers& workers, Diagnostics& diagnostics) {
  const std::vector<Chunk*> chunks = all_chunks(model.levels);
  workers.run("linking", chunks.size(), [&](std::size_t index, unsigned worker) {
    link_chunk(*chunks[index], model.index, nullptr, model.arenas[worker], diagnostics);
  });
  FamilyBuilder builder(*model.blueprints, model.arenas.front());
  for (Level& level : model.levels) {
    add_prefabs(level, prefabs_wanted_by(level, *model.prefabs), model, builder, diagnostics);
    mark_what_loads_with(level);
  }
}

}  // namespace worldbake::baker
