#include "baker/compile/model.hpp"
#include "baker/model/levels/hierarchy.hpp"
#include "baker/model/levels/open_chunk.hpp"
#include "baker/model/objects/object_store.hpp"

namespace worldbake::baker {
namespace {

/// Links one chunk. If it is given a `schema`, it also takes the digest of the chunk's content.
void link(Chunk& chunk, const Model& model, const SchemaTables* schema, Diagnostics& diagnostics) {
  OpenChunk open(chunk, model.index, diagnostics);
  if (!diagnostics.failed()) {
    chunk.summary = summarise_chunk(chunk, open.objects, model.settings.up, diagnostics);
    chunk.content = schema != nullptr ? digest_of(open, *schema) : Digest();
  }
  open.links.resources.merge(chunk.resources);
  static_cast<Links&>(chunk) = std::move(open.links);
}

class PrefabBaker {
 public:
  PrefabBaker(Model& model, Diagnostics& diagnostics)
      : model_(model),
        diagnostics_(diagnostics),
        builder_(*model.inherited, scratch_, model.arenas.front()),
        store_(model.arenas.front()) {}

  /// Bakes the `wanted` prefabs into a level, with the prefabs that those name in turn. A prefab's
  /// refs are looked up in the level that holds it, so each level has a copy of its own.
  void add_all(std::vector<const Prefab*> wanted, Level& level) {
    const Level& resident = model_.levels.front();
    ObjectIndex ids;
    while (!wanted.empty()) {
      const Prefab& prefab = *wanted.back();
      wanted.pop_back();
      if (!resident.prefabs.contains(prefab.name.name) &&
          !level.prefabs.contains(prefab.name.name)) {
        const Chunk& chunk = add(prefab, level);
        ids.add(chunk.objects, diagnostics_);
        for (const auto& [name, named] : chunk.prefabs) {
          wanted.push_back(named);
        }
      }
    }
  }

 private:
  const Chunk& add(const Prefab& prefab, Level& level) {
    Chunk& chunk = level.prefabs[prefab.name.name];
    chunk.name = prefab.name.name;
    chunk.place = prefab.name.place;
    chunk.level = &level;
    chunk.is_prefab = true;

    std::vector<Object*> family;
    std::vector<PackedObject*> packed;
    scratch_.clear();
    builder_.build(prefab, family);
    store_.keep(family, nullptr, {scratch_}, packed);
    place_families(
        packed, [&](const PackedObject& /*root*/) -> Chunk& { return chunk; }, diagnostics_);
    link(chunk, model_, nullptr, diagnostics_);
    return chunk;
  }

  Model& model_;
  Diagnostics& diagnostics_;
  Arena scratch_;
  FamilyBuilder builder_;
  ObjectStore store_;
};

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

void link_levels(Model& model, const BakeContext& context, Diagnostics& diagnostics) {
  std::optional<SchemaTables> schema;
  if (context.cache.is_on() && !diagnostics.failed()) {
    schema.emplace(model.schema);
  }
  std::vector<Chunk*> chunks = all_chunks(model.levels);
  std::erase_if(chunks, [](const Chunk* chunk) { return chunk->is_carried_over; });
  context.workers.run("linking", chunks.size(), [&](std::size_t index, unsigned /*worker*/) {
    link(*chunks[index], model, schema ? &*schema : nullptr, diagnostics);
  });
  PrefabBaker prefabs(model, diagnostics);
  ResourceSet resources;
  for (Level& level : model.levels) {
    prefabs.add_all(prefabs_wanted_by(level, *model.prefabs), level);
    mark_what_loads_with(level);
    resources.merge(resources_named_in(level));
  }
  model.resources->find_needs(resources);
}

}  // namespace worldbake::baker
