#include "baker/rebake/bake_record.hpp"

#include <algorithm>

namespace worldbake::baker {
namespace {

std::vector<ResourceEntry> entries_for(const ResourceSet& resources) {
  std::vector<ResourceEntry> entries;
  entries.reserve(resources.size());
  for (const Resource* resource : resources) {
    entries.push_back({resource->name, resource->kind, resource->is_declared});
  }
  return entries;
}

/// Writes all that decides which chunk an object goes to, whether that chunk is streamed, and what
/// its overhangs are.
void write_structure(std::string& bytes, const Level& level) {
  bytes += pack(level.name.name, level.role, std::uint64_t{level.layers.size()},
                std::uint64_t{level.chunks.size()});
  for (const auto& [name, layer] : level.layers) {
    bytes += pack(name, layer.cell_size, layer.load_distance, layer.enabled.has_value());
  }
  for (const auto& [name, chunk] : level.chunks) {
    bytes +=
        pack(name, entries_for(chunk.resources), entries_for(chunk.offered), chunk.is_on_demand);
  }
  std::set<std::string_view> listed;
  for (const Region& region : level.regions) {
    for (const Mention& chunk : region.load) {
      listed.insert(chunk.name);
    }
  }
  bytes += pack(listed);
}

FileEntry entry_for(const ParsedFile& file, const Diagnostics& diagnostics) {
  if (const editors::ObjectsFile* own = file.of_editor) {
    const bool has_message = std::ranges::any_of(
        own->sources, [&](const SourceFile* source) { return diagnostics.mentions(*source); });
    return {file.digest, false, {}, {}, own->map, has_message ? std::nullopt : own->levels,
            file.parts};
  }
  FileEntry entry{
      file.digest, file.reach == Reach::objects && !diagnostics.mentions(file.tree->file), {}};
  for (const std::uint32_t index :
       entry.may_be_skipped ? file.tree->documents : std::vector<std::uint32_t>()) {
    const Node document(*file.tree, index);
    if (const std::optional<Node> level = document.find("level");
        level || document.find("objects")) {
      entry.levels.emplace(level ? level->text() : "main");
    }
  }
  return entry;
}

ChunkEntry entry_for(const Chunk& chunk) {
  ChunkEntry entry;
  entry.level = chunk.level->name.name;
  entry.name = chunk.name;
  entry.layer = chunk.layer != nullptr ? chunk.layer->name.name : "";
  entry.cell = chunk.cell.value_or(CellIndex());
  entry.keys = chunk.keys;
  entry.summary = chunk.summary;
  entry.resources = entries_for(chunk.resources);
  entry.offered = entries_for(chunk.offered);
  for (const auto& [name, prefab] : chunk.prefabs) {
    entry.prefabs.emplace_back(name);
  }
  for (const auto& [name, dependency] : chunk.dependencies) {
    entry.dependencies.emplace_back(name);
  }
  entry.lookups = chunk.lookups;
  std::ranges::sort(entry.lookups);
  entry.lookups.erase(std::unique(entry.lookups.begin(), entry.lookups.end()), entry.lookups.end());
  return entry;
}

void record_marks(const Model& model, BakeRecord& record) {
  for (const auto& [path, marks] : model.marks_by_file) {
    if (const auto file = record.files.find(path); file != record.files.end()) {
      file->second.marks = marks;
    }
  }
  for (auto& [path, marks] : mark_what_is_left_out(model)) {
    ProfileMarks& recorded = record.files.at(path).marks;
    recorded.left_out_ids = std::move(marks.left_out_ids);
    recorded.left_out_earlier_ids = std::move(marks.left_out_earlier_ids);
  }
}

}  // namespace

std::optional<DeclarationsEntry> sum_up_declarations(Model& model) {
  std::optional<editors::EditorFiles>& editor_files = model.sources.editor_files;
  const bool has_editor_levels = editor_files && editor_files->has_levels();
  // What a profile leaves out is recorded by file, and not all of an editor's files have an entry.
  if (has_landscape(model.sections) || (has_editor_levels && model.sections.profiles.names_tags)) {
    return std::nullopt;
  }
  Observations inputs = has_editor_levels ? model.sources.recorder.seen() : Observations();
  std::string bytes = has_editor_levels ? pack(editor_files->digest_of_inferred_types()) : "";
  const std::vector<std::string> images =
      has_editor_levels ? editor_files->images() : std::vector<std::string>();
  std::set<std::string> accounted(images.begin(), images.end());
  for (const std::string& image : images) {
    bytes += pack(image, editor_files->digest_of_image(image));
  }
  for (const ParsedFile& file : model.sources.parsed_files) {
    accounted.insert(file.path);
    for (const auto& [part, digest] : file.parts) {
      accounted.insert(part);
    }
    if (file.reach == Reach::world) {
      bytes += pack(file.path, file.digest);
    }
  }
  // Any other file that has been read by now is a declaration of an editor's, such as a tileset. So
  // is the scene of a prefab, even if it is a level too.
  for (const auto& [query, answer] : model.sources.recorder.seen().answers) {
    if (query.first != InputKind::contents) {
      continue;
    }
    if (!accounted.contains(query.second) ||
        (editor_files && editor_files->files_of_prefabs().contains(query.second))) {
      bytes += pack(query.second, answer);
    } else {
      inputs.answers.erase(query);
    }
  }
  for (const Level& level : model.levels) {
    write_structure(bytes, level);
  }
  return DeclarationsEntry{digest_of(bytes), std::move(inputs), images};
}

void record_files_and_chunks(const Model& model, const Diagnostics& diagnostics,
                             const BakeRecord& earlier, BakeRecord& record) {
  for (const ParsedFile& file : model.sources.parsed_files) {
    FileEntry entry =
        !file.sources().empty() ? entry_for(file, diagnostics) : earlier.files.at(file.path);
    if (entry.map && file.of_editor != nullptr && file.of_editor->map_file != nullptr) {
      entry.map->shown = diagnostics.places_shown_in(*file.of_editor->map_file);
    }
    record.files.emplace(file.path, std::move(entry));
  }
  record_marks(model, record);
  std::map<const Chunk*, ChunkEntry*> fresh;
  for (const Level& level : model.levels) {
    for (const auto& [name, chunk] : level.chunks) {
      ChunkEntry& entry = record.chunks[chunk.label()];
      entry = chunk.is_carried_over ? earlier.chunks.at(chunk.label()) : entry_for(chunk);
      fresh.emplace(&chunk, chunk.is_carried_over ? nullptr : &entry);
    }
  }
  for (const auto& [path, chunks] : chunks_by_file(model)) {
    for (const Chunk* chunk : chunks) {
      if (ChunkEntry* entry = fresh.at(chunk)) {
        entry->files.emplace(path);
      }
    }
  }
}

}  // namespace worldbake::baker
