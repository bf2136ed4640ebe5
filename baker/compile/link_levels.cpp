#include "baker/compile/model.hpp"
#include "baker/model/levels/chunk_digest.hpp"
#include "baker/model/levels/chunk_summariser.hpp"
#include "baker/model/levels/hierarchy.hpp"
#include "baker/model/levels/left_out.hpp"
#include "baker/model/levels/open_chunk.hpp"
#include "baker/model/objects/object_store.hpp"

namespace worldbake::baker {
namespace {

/// Links one chunk. If it is given a `schema`, it also takes the digest of the chunk's content.
void link(Chunk& chunk, const Model& model, const SchemaTables* schema, Diagnostics& diagnostics) {
  OpenChunk open(chunk, model.index, diagnostics, Opening::in_slices);
  ChunkSummariser summariser(chunk, model.settings.up);
  std::optional<ChunkDigester> digester;
  if (schema != nullptr) {
    digester.emplace(open, *schema);
  }
  do {
    if (!diagnostics.failed()) {
      summariser.add(open.objects, open.arena);
    }
    if (!diagnostics.failed() && digester) {
      digester->add_slice();
    }
  } while (open.open_next());
  if (!diagnostics.failed()) {
    chunk.summary = summariser.finish(diagnostics);
    chunk.keys.content = digester ? digester->finish() : Digest();
  }
  open.links.resources.merge(chunk.resources);
  open.links.offered.merge(chunk.offered);
  open.links.prefabs.merge(chunk.prefabs);
  static_cast<Links&>(chunk) = std::move(open.links);
}

class PrefabBaker {
 public:
  PrefabBaker(Model& model, Diagnostics& diagnostics)
      : model_(model),
        diagnostics_(diagnostics),
        builder_(*model.inherited, scratch_, model.arenas.front()),
        store_(model.arenas.front()) {}

  /// Gives a level the prefabs that it needs. A prefab's refs are looked up in the level that holds
  /// it, so each level has a copy of its own. What only things that load on demand name is added
  /// last, and loads with them.
  void add_to(Level& level) {
    ObjectIndex ids;
    for (const bool is_on_demand : {false, true}) {
      std::vector<const Prefab*> wanted = wanted_by(level, is_on_demand);
      while (!wanted.empty()) {
        const Prefab& prefab = *wanted.back();
        wanted.pop_back();
        if (is_to_be_added(prefab, level, is_on_demand)) {
          const Chunk& chunk = add(prefab, level, is_on_demand);
          ids.add(chunk.objects, diagnostics_);
          for (const auto& [name, named] : chunk.prefabs) {
            wanted.push_back(named);
          }
        }
      }
    }
  }

 private:
  std::vector<const Prefab*> wanted_by(const Level& level, bool is_on_demand) const {
    std::vector<const Prefab*> wanted;
    if (level.role == LevelRole::resident) {
      std::ranges::copy_if(model_.prefabs->in_order(), std::back_inserter(wanted),
                           &Prefab::is_spawnable);
    }
    for (const auto& [chunk_name, chunk] : level.chunks) {
      for (const auto& [name, prefab] : chunk.prefabs) {
        if (chunk.is_on_demand == is_on_demand) {
          wanted.push_back(prefab);
        }
      }
    }
    return wanted;
  }

  bool is_to_be_added(const Prefab& prefab, const Level& level, bool is_on_demand) const {
    if (prefab.omission != nullptr || prefab.is_resident_in_base() ||
        level.prefabs.contains(prefab.name.name)) {
      return false;
    }
    if (prefab.is_on_demand) {
      return is_on_demand && level.role == LevelRole::resident;
    }
    const auto& resident = model_.levels.front().prefabs;
    const auto shared = resident.find(prefab.name.name);
    return shared == resident.end() || shared->second.is_on_demand;
  }

  const Chunk& add(const Prefab& prefab, Level& level, bool is_on_demand) {
    Chunk& chunk = level.prefabs[prefab.name.name];
    chunk.name = prefab.name.name;
    chunk.place = prefab.name.place;
    chunk.level = &level;
    chunk.is_prefab = true;
    chunk.is_on_demand = is_on_demand;

    std::vector<Object*> family;
    std::vector<PackedObject*> packed;
    scratch_.clear();
    builder_.build(prefab, family);
    const Mention* layer = family.empty() ? nullptr : family.front()->layer_key;
    chunk.layer_name = layer != nullptr ? layer->name : "";
    store_.keep(family, true, {scratch_}, packed);
    const Families families(packed);
    for (PackedObject* object : packed) {
      if (counts_as_root(*object)) {
        object->chunk = &chunk;
        families.add_to(chunk, *object, diagnostics_);
      }
    }
    chunk.left_out = take_out_tagged(packed);
    link(chunk, model_, nullptr, diagnostics_);
    return chunk;
  }

  Model& model_;
  Diagnostics& diagnostics_;
  Arena scratch_;
  FamilyBuilder builder_;
  ObjectStore store_;
};

/// Calls `visit(Chunk&)` for each chunk and prefab of a level.
template <class Visit>
void for_each_unit(Level& level, Visit visit) {
  for (auto& [name, chunk] : level.chunks) {
    visit(chunk);
  }
  for (auto& [name, prefab] : level.prefabs) {
    visit(prefab);
  }
}

/// A prefab with `spawnable: on_demand` needs a ticket of its own, so it loads with nothing else.
void find_own_prefabs(Level& level) {
  for_each_unit(level, [&](Chunk& unit) {
    for (const auto& [name, prefab] : unit.prefabs) {
      const auto baked = level.prefabs.find(name);
      if (baked != level.prefabs.end() && baked->second.is_on_demand && !prefab->is_on_demand) {
        unit.own_prefabs.push_back(&baked->second);
      }
    }
  });
}

/// The resident level has every resource that stays, and every one that a game can ask for.
void gather_resident_resources(Model& model) {
  Level& resident = model.levels.front();
  const auto gather = [&](const ResourceSet& resources, bool are_offered) {
    for (const Resource* resource : resources) {
      if (resource->options.stays()) {
        resident.resident_resources.insert(resource);
      } else if (are_offered) {
        resident.on_demand_resources.insert(resource);
      }
    }
  };
  gather(model.resources->always_baked(), true);
  for (Level& level : model.levels) {
    for_each_unit(level, [&](const Chunk& unit) {
      gather(unit.resources, false);
      gather(unit.offered, true);
    });
  }
}

void mark_what_loads_with(Level& level) {
  std::vector<Chunk*> pending;
  for_each_unit(level, [&](Chunk& unit) {
    if (unit.is_always_loaded()) {
      pending.push_back(&unit);
    }
  });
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

/// What an overlay's changes name loads with the level, since a patch may move the changed objects
/// to any of its chunks.
void take_out_chunks_of_changes(Levels& levels) {
  for (Level& level : levels) {
    if (const auto chunk = level.chunks.find(changes_chunk_name); chunk != level.chunks.end()) {
      level.resident_resources.merge(chunk->second.resources);
      level.chunks.erase(chunk);
    }
  }
}

/// An overlay bakes each resource that replaces one of its base's, though it may name none of them.
/// What those need can be replacements too.
ResourceSet add_replacements(Model& model, const BakeContext& context) {
  Level& level = *std::ranges::find(model.levels, detail::replacements_level_name,
                                    [](const Level& each) { return each.name.name; });
  ResourceSet all;
  for (ResourceSet fresh = model.resources->replacements(); fresh != level.resident_resources;
       fresh = model.resources->replacements()) {
    level.resident_resources = fresh;
    all.merge(find_needs(model, fresh, context));
  }
  model.resources->replace_bases();
  return all;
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
  for (Level& level : model.levels) {
    prefabs.add_to(level);
    find_own_prefabs(level);
    mark_what_loads_with(level);
  }
  gather_resident_resources(model);
  take_out_chunks_of_changes(model.levels);
  ResourceSet resources;
  for (const Level& level : model.levels) {
    resources.merge(resources_named_in(level));
  }
  resources = find_needs(model, with_needs(std::move(resources)), context);
  if (model.overlay && !diagnostics.failed()) {
    resources.merge(add_replacements(model, context));
  }
  // A rule can make a resource resident that only another resource names.
  ResourceSet& resident = model.levels.front().resident_resources;
  std::ranges::copy_if(resources, std::inserter(resident, resident.end()),
                       [](const Resource* resource) { return resource->options.stays(); });
  if (!diagnostics.failed()) {
    model.resources->check_rules(resources);
  }
}

}  // namespace worldbake::baker
