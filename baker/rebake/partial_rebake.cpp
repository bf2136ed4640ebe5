#include "baker/rebake/partial_rebake.hpp"

#include <algorithm>

#include "baker/base/support/limits.hpp"
#include "baker/editors/translation/map_work.hpp"
#include "baker/model/levels/cell_chunks.hpp"
#include "baker/model/objects/object_store.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

/// This is more than the largest radius times the largest scale.
constexpr double largest_overhang = 2 * limits::coordinate * limits::coordinate;

Level* find_level(Levels& levels, std::string_view name) {
  if (name == detail::resident_level_name) {
    return &levels.front();
  }
  const auto name_of = [](const Level& level) { return level.name.name; };
  const auto found = std::ranges::lower_bound(levels.begin() + 1, levels.end(), name, {}, name_of);
  return found != levels.end() && name_of(*found) == name ? &*found : nullptr;
}

/// Adds a recorded chunk to its level. It returns null if the level or the layer is no longer
/// there.
Chunk* place_chunk(const ChunkEntry& entry, Levels& levels) {
  Level* level = find_level(levels, entry.level);
  if (level == nullptr) {
    return nullptr;
  }
  if (const auto layer = level->layers.find(entry.layer); layer != level->layers.end()) {
    return &chunk_of_cell(*level, layer->second, entry.cell);
  }
  const auto declared = level->chunks.find(entry.name);
  return declared != level->chunks.end() ? &declared->second : nullptr;
}

bool names_only_types_of(const ChunkSummary& summary, const Schema& schema) {
  const auto is = [&](std::uint32_t number, Kind kind) {
    return number < schema.types.size() && schema.types[number].kind == kind;
  };
  return std::ranges::all_of(summary.groups, [&](const TypeGroup& group) {
    return is(group.type, Kind::object) &&
           std::ranges::all_of(group.saved_components,
                               [&](std::uint32_t each) { return is(each, Kind::structure); });
  });
}

bool has_possible_overhangs(const ChunkSummary& summary, const Chunk& chunk) {
  return std::ranges::all_of(summary.overhangs, [&](const Overhang& each) {
    return chunk.cell && each.radius >= 0 &&
           std::abs(each.centre[0]) + std::abs(each.centre[1]) + each.radius <= largest_overhang;
  });
}

/// Making an object looks for each file that it or its prefabs name, even one that is overridden
/// and so in no chunk. Asking again also puts those questions on this bake's record.
bool finds_the_same_files(const Observations& earlier, const SourceFolder& folder) {
  return std::ranges::all_of(earlier.answers, [&](const auto& each) {
    return each.first.first != InputKind::existence || folder.answer(each.first) == each.second;
  });
}

/// The chunk and the type that each id had in the last bake. A new id has no chunk.
using Homes = tsl::robin_map<std::uint64_t, std::pair<const ChunkEntry*, std::uint32_t>>;

void add_ids(const ChunkEntry& entry, Homes& homes) {
  for (const TypeGroup& group : entry.summary.groups) {
    for (const std::uint64_t id : group.ids) {
      homes.try_emplace(id, &entry, group.type);
    }
  }
}

/// Adds a chunk's new ids to the homes, and removes the ids that have not changed, which leaves
/// only the differences.
void keep_differences(const Chunk& chunk, Homes& homes) {
  for (const PackedObject* object : chunk.objects) {
    const auto old = homes.try_emplace(object->id().value).first;
    const auto [entry, type] = old->second;
    if (entry != nullptr && entry->name == chunk.name && type == object->type()->number) {
      homes.erase(old);
    }
  }
}

}  // namespace

PartialRebake::PartialRebake(const BakeRecord& record, const SourceFolder& folder)
    : record_(record) {
  const auto is_as_it_was = [&](const std::pair<const std::string, Digest>& file) {
    return folder.answer({InputKind::contents, file.first}) == file.second;
  };
  for (const auto& [path, entry] : record.files) {
    if (is_as_it_was({path, entry.digest}) && std::ranges::all_of(entry.parts, is_as_it_was)) {
      unchanged_.insert(path);
    }
  }
  unbuilt_ = unchanged_;
  for (const auto& [label, entry] : record.chunks) {
    if (!std::ranges::all_of(entry.files,
                             [&](const std::string& path) { return unchanged_.contains(path); })) {
      make_stale(label);
    }
  }
}

void PartialRebake::make_stale(const std::string& label) {
  const auto entry = record_.chunks.find(label);
  if (stale_.insert(label).second && entry != record_.chunks.end()) {
    for (const std::string& path : entry->second.files) {
      unbuilt_.erase(path);
    }
  }
}

Skipping PartialRebake::files_to_skip() {
  unbuilt_at_start_ = unbuilt_.size();
  elsewhere_.clear();
  left_out_elsewhere_.clear();
  nowhere_.objects.clear();
  placeholders_.clear();
  found_again_.clear();
  Skipping skipping;
  for (const std::string& path : unbuilt_) {
    const FileEntry& entry = record_.files.at(path);
    if (entry.map && editors::is_sound(*entry.map, path)) {
      skipping.of_editors.maps.emplace(path, &*entry.map);
    } else if (entry.summary && editors::has_known_kinds(entry.summary->classes)) {
      skipping.of_editors.levels.emplace(path, &*entry.summary);
    } else if (entry.may_be_skipped) {
      skipping.paths.insert(path);
    }
  }
  return skipping;
}

Verdict PartialRebake::after_declaring(Model& model) {
  std::size_t still_unchanged = 0;
  for (const ParsedFile& file : model.sources.parsed_files) {
    if (!unchanged_.contains(file.path)) {
      continue;
    }
    const FileEntry& entry = record_.files.at(file.path);
    still_unchanged += entry.digest == file.digest && entry.parts == file.parts ? 1 : 0;
    for (const std::string& level : entry.levels) {
      model.sections.levels.try_emplace(
          level, LevelSections{model.sections.world.place, {}, {}, {}, {}, {}, {}});
    }
  }
  // A file may have changed since it was looked at, or may still be there but no longer be
  // included.
  const bool is_as_it_was = still_unchanged == unchanged_.size() &&
                            model.sources.folder->carries_over(record_.declarations->inputs);
  if (is_as_it_was && model.sources.editor_files) {
    // The maps that are skipped have not asked for theirs.
    for (const std::string& image : record_.declarations->images) {
      model.sources.editor_files->digest_of_image(image);
    }
  }
  return is_as_it_was ? Verdict::go_on : Verdict::bake_it_whole;
}

Verdict PartialRebake::after_outlining(Model& model,
                                       const std::optional<DeclarationsEntry>& declarations,
                                       std::vector<ObjectList>& lists) {
  if (!declarations || declarations->digest != record_.declarations->digest ||
      (model.sources.editor_files && model.sources.editor_files->lacks_a_place()) ||
      !finds_the_same_files(record_.observations, *model.sources.folder) ||
      !add_unchanged_chunks(model)) {
    return Verdict::bake_it_whole;
  }
  std::set<const SourceFile*> unbuilt;
  for (const auto& [source, path] : paths_by_source(model)) {
    if (unbuilt_.contains(path)) {
      unbuilt.insert(source);
    }
  }
  std::erase_if(
      lists, [&](const ObjectList& list) { return unbuilt.contains(list.node.location().file); });
  carry_marks_over(model);
  model.index.ask_for_the_rest(
      [this, &model](std::string_view name) { return placeholder_for(name, model); });
  return Verdict::go_on;
}

bool PartialRebake::add_unchanged_chunks(Model& model) {
  std::size_t named_count = 0;
  for (const auto& [label, entry] : record_.chunks) {
    named_count += entry.summary.named_count();
  }
  elsewhere_.reserve(named_count);
  for (const auto& [label, entry] : record_.chunks) {
    if (stale_.contains(label)) {
      continue;
    }
    Chunk* chunk = place_chunk(entry, model.levels);
    if (chunk == nullptr || chunk->label() != label ||
        !names_only_types_of(entry.summary, model.schema) ||
        !has_possible_overhangs(entry.summary, *chunk)) {
      return false;
    }
    for (const TypeGroup& group : entry.summary.groups) {
      for (const std::uint64_t id : group.ids) {
        elsewhere_.emplace(id, ObjectHome{chunk, group.type});
      }
    }
  }
  return true;
}

void PartialRebake::carry_marks_over(Model& model) {
  if (!model.sections.profiles.names_tags) {
    return;
  }
  for (const std::string& path : unbuilt_) {
    const ProfileMarks& marks = model.marks_by_file[path] = record_.files.at(path).marks;
    left_out_elsewhere_.insert(marks.left_out_ids.begin(), marks.left_out_ids.end());
    left_out_elsewhere_.insert(marks.left_out_earlier_ids.begin(),
                               marks.left_out_earlier_ids.end());
  }
}

/// Makes a placeholder for an object that is not being built, with as much of the object as a ref
/// to it needs.
PackedObject* PartialRebake::placeholder_for(std::string_view name, const Model& model) {
  const std::vector<Omission>& omissions = model.sections.profiles.omissions;
  const auto found = elsewhere_.find(id_of(name).value);
  const bool is_left_out = found == elsewhere_.end();
  if (is_left_out && (omissions.empty() || !left_out_elsewhere_.contains(id_of(name).value))) {
    return nullptr;
  }
  const std::scoped_lock lock(mutex_);
  PackedObject*& object = placeholders_[std::string(name)];
  if (object == nullptr && is_left_out) {
    // Whatever names it ends this attempt, so any type and any reason will do.
    const Omission& reason = omissions.front();
    object = &ObjectStore(arena_).keep_placeholder(name, reason.tag.place,
                                                   model.schema.types.front(), &reason);
    object->chunk = &nowhere_;
  } else if (object == nullptr) {
    const auto [chunk, type] = found->second;
    object = &ObjectStore(arena_).keep_placeholder(name, chunk->place, model.schema.types[type]);
    object->chunk = chunk;
  }
  return object;
}

/// A new id among what is left out could clash with any other, or come between a ref and its
/// target.
bool PartialRebake::touches_what_is_left_out(Model& model) const {
  for (const auto& [path, marks] : mark_what_is_left_out(model)) {
    const auto old = record_.files.find(path);
    if (old == record_.files.end() ||
        !std::ranges::includes(old->second.marks.left_out_ids, marks.left_out_ids) ||
        !std::ranges::includes(old->second.marks.left_out_earlier_ids,
                               marks.left_out_earlier_ids)) {
      return true;
    }
  }
  const auto takes_one = [&](const PackedObject* object) {
    return left_out_elsewhere_.contains(object->id().value);
  };
  return !left_out_elsewhere_.empty() &&
         std::ranges::any_of(all_chunks(model.levels), [&](const Chunk* chunk) {
           return std::ranges::any_of(chunk->objects, takes_one);
         });
}

Verdict PartialRebake::after_building(Model& model, Diagnostics& diagnostics) {
  if (diagnostics.failed() || repeats_an_id_from_elsewhere(model) ||
      touches_what_is_left_out(model)) {
    return Verdict::bake_it_whole;
  }
  find_stale_homes(model);
  if (unbuilt_.size() == unbuilt_at_start_) {
    find_stale_lookups(model);
  }
  if (unbuilt_.size() != unbuilt_at_start_) {
    return Verdict::start_again;
  }
  if (takes_an_earlier_id_from_elsewhere(model)) {
    return Verdict::bake_it_whole;
  }
  for (Level& level : model.levels) {
    for (auto& [name, chunk] : level.chunks) {
      const auto entry = record_.chunks.find(chunk.label());
      if (!stale_.contains(chunk.label()) &&
          (entry == record_.chunks.end() ||
           !restore(chunk, entry->second, model, level, diagnostics))) {
        return Verdict::bake_it_whole;
      }
    }
  }
  return Verdict::go_on;
}

bool PartialRebake::repeats_an_id_from_elsewhere(const Model& model) const {
  const std::map<const SourceFile*, std::string_view> paths = paths_by_source(model);
  const auto repeats = [&](const PackedObject* object) {
    // Any file that has no path there counts among the declarations, and so has not changed.
    const auto path = paths.find(object->list_item().shared->file);
    return elsewhere_.contains(object->id().value) && path != paths.end() &&
           !unchanged_.contains(path->second);
  };
  return std::ranges::any_of(model.levels, [&](const Level& level) {
    return std::ranges::any_of(level.chunks, [&](const auto& each) {
      return std::ranges::any_of(each.second.objects, repeats);
    });
  });
}

// The index has checked the earlier ids of the objects that were made, but knows no others.
bool PartialRebake::takes_an_earlier_id_from_elsewhere(Model& model) const {
  tsl::robin_set<std::uint64_t> taken;
  for (const auto& [label, entry] : record_.chunks) {
    for (const EarlierId& id : entry.summary.earlier_ids) {
      if (!id.is_inherited && !stale_.contains(label)) {
        taken.insert(id.earlier);
      }
    }
  }
  const auto is_taken = [&](std::string_view name) { return taken.contains(id_of(name).value); };
  const auto takes_one = [&](const PackedObject* object) {
    return is_taken(object->name()) ||
           std::ranges::any_of(object->shared->earlier_names, is_taken, &Mention::name);
  };
  return !taken.empty() && std::ranges::any_of(all_chunks(model.levels), [&](const Chunk* chunk) {
    return stale_.contains(chunk->label()) && std::ranges::any_of(chunk->objects, takes_one);
  });
}

void PartialRebake::find_stale_homes(const Model& model) {
  for (const auto& [path, chunks] : chunks_by_file(model)) {
    for (const Chunk* chunk : chunks) {
      if (!unchanged_.contains(path) || !record_.chunks.contains(chunk->label())) {
        make_stale(chunk->label());
      }
    }
  }
}

void PartialRebake::find_stale_lookups(const Model& model) {
  Homes changed;
  for (const auto& [label, entry] : record_.chunks) {
    if (stale_.contains(label)) {
      add_ids(entry, changed);
    }
  }
  for (const Level& level : model.levels) {
    for (const auto& [name, chunk] : level.chunks) {
      if (stale_.contains(chunk.label())) {
        keep_differences(chunk, changed);
      }
    }
  }
  for (const auto& [label, entry] : record_.chunks) {
    if (std::ranges::any_of(entry.lookups,
                            [&](std::uint64_t id) { return changed.contains(id); })) {
      make_stale(label);
    }
  }
}

/// Looks recorded resources up afresh, as a value would, and returns false if one has gone.
bool PartialRebake::find_again(std::span<const ResourceEntry> entries, ResourceTable& table,
                               Location root, ResourceSet& found) {
  for (const ResourceEntry& each : entries) {
    const Resource*& resource = found_again_[each];
    if (resource == nullptr && detail::is_known(each.kind)) {
      resource = table.use({each.is_declared ? each.name : '/' + each.name, root}, each.kind);
    }
    if (resource == nullptr || resource->name != each.name ||
        resource->is_declared != each.is_declared) {
      return false;
    }
    found.insert(resource);
  }
  return true;
}

bool PartialRebake::restore(Chunk& chunk, const ChunkEntry& entry, Model& model, Level& level,
                            Diagnostics& diagnostics) {
  chunk.is_carried_over = true;
  chunk.objects.clear();
  chunk.keys = {entry.keys.content, entry.keys.shared_roots};
  chunk.summary = entry.summary;
  const Location root{&model.sources.trees.front().file, 0};
  if (!find_again(entry.resources, *model.resources, root, chunk.resources) ||
      !find_again(entry.offered, *model.resources, root, chunk.offered)) {
    return false;
  }
  for (const std::string& name : entry.prefabs) {
    const Prefab* prefab = model.prefabs->find({name, root}, diagnostics);
    if (prefab == nullptr) {
      return false;
    }
    chunk.prefabs.emplace(prefab->name.name, prefab);
  }
  for (const std::string& name : entry.dependencies) {
    const auto target = level.chunks.find(name);
    if (target == level.chunks.end()) {
      return false;
    }
    chunk.dependencies.emplace(target->first, Dependency{&target->second, root});
  }
  return true;
}

}  // namespace worldbake::baker
