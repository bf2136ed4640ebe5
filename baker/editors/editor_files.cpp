#include "baker/editors/editor_files.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <vector>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/content/identity.hpp"
#include "baker/editors/gltf/scene_reader.hpp"
#include "baker/editors/level_names.hpp"
#include "baker/editors/levels_work.hpp"
#include "baker/editors/translation/translate.hpp"
#include "baker/input/tree/tree_writer.hpp"

namespace worldbake::baker::editors {
namespace {

void give_class(Thing& object, std::string_view name) {
  if (object.class_name.empty()) {
    object.class_name = name;
    object.class_place = object.place;
  }
}

Map read_with_classes(const Placement& placement, Context& context) {
  Map map = placement.read_map(placement, context);
  apply_identities(map);
  give_class(map, "EditorMap");
  for (MapObject& object : map.objects) {
    give_class(object, "EditorObject");
  }
  return map;
}

/// Reads each map into `maps` once, and drops the placements of maps that cannot be read.
void read_maps(const std::vector<EditorLevel*>& levels, std::deque<MapWork>& maps, Context& context,
               const Workers& workers) {
  std::map<std::string_view, std::size_t> numbers;
  std::vector<std::vector<Placement*>> placements;
  for (EditorLevel* level : levels) {
    for (Placement& placement : level->maps) {
      const std::size_t number = numbers.emplace(placement.identity, numbers.size()).first->second;
      placements.resize(numbers.size());
      placements[number].push_back(&placement);
    }
  }
  for (const std::vector<Placement*>& of_map : placements) {
    maps.emplace_back(*of_map.front(), context);
  }
  workers.run("reading maps", maps.size(), [&](std::size_t index, unsigned /*worker*/) {
    MapWork& work = maps[index];
    attempt(work.diagnostics, [&] {
      if (work.skipped() == nullptr) {
        work.map = read_with_classes(*placements[index].front(), work.context);
      }
      for (Placement* placement : placements[index]) {
        placement->map = &work.map;
        placement->work = &work;
      }
    });
  });
  for (EditorLevel* level : levels) {
    std::erase_if(level->maps, [](const Placement& placement) { return placement.map == nullptr; });
  }
}

void give_classes(EditorLevel& level) {
  if (level.world) {
    level.world->id = world_id;
    give_class(*level.world, "EditorWorld");
  }
  for (SceneObject& object : level.scene) {
    give_class(object, object.is_scene ? "EditorMap" : "EditorObject");
  }
}

/// The prefabs that have a `scene`, by the world path of its file.
using PrefabsByScene = std::map<std::string, std::vector<std::string_view>>;

PrefabsByScene find_scenes(const Declarations& prefabs, const Context& context) {
  const NodeReader reader(context.diagnostics());
  PrefabsByScene found;
  for (const auto& [name, declaration] : prefabs) {
    const std::optional<Node> key =
        declaration.place.file->is_of_base ? std::nullopt : declaration.body.find("scene");
    const std::optional<Mention> written = key ? reader.name(*key, "scene") : std::nullopt;
    if (written && !gltf::is_gltf_path(written->name)) {
      reader.mismatch(*key, "scene", "the path of a .gltf or .glb file");
    } else if (written) {
      if (const auto path = context.folder().find_file(written->name, written->place, "file",
                                                       context.diagnostics(), FileUse::mesh)) {
        found[*path].push_back(name);
      }
    }
  }
  return found;
}

std::vector<EditorLevel> read_scenes(const PrefabsByScene& scenes, Context& context,
                                     const Workers& workers) {
  std::vector<EditorLevel> levels;
  for (const auto& [path, prefabs] : scenes) {
    levels.emplace_back().name = path;
  }
  workers.run("reading scenes", levels.size(), [&](std::size_t index, unsigned /*worker*/) {
    attempt(context.diagnostics(), [&] {
      levels[index] = read_gltf_prefab_scene(levels[index].name, context);
      give_classes(levels[index]);
    });
  });
  std::erase_if(levels, [](const EditorLevel& level) { return !level.is_prefab_scene; });
  return levels;
}

/// Whether two files have their objects in one source, as projects that share a level file do.
bool share_a_source(std::span<const ObjectsFile> files) {
  std::set<const SourceFile*> seen;
  return std::ranges::any_of(files, [&](const ObjectsFile& file) {
    return std::ranges::any_of(
        file.sources, [&](const SourceFile* source) { return !seen.insert(source).second; });
  });
}

}  // namespace

void write_root_document(std::string_view path, Up up, Tree& root) {
  TreeWriter writer(root);
  writer.mapping([&] {
    writer.key("world").scalar(stem_of(path));
    writer.key("settings").mapping([&] { writer.key("up").scalar(up == Up::y ? "y" : "z"); });
  });
}

struct EditorFiles::State {
  State(const SourceFolder& folder, Cache& cache, const SkippedMaps& skipped,
        Diagnostics& diagnostics)
      : context(folder, cache, skipped, diagnostics), can_summarise(cache.is_on()) {}

  void list_objects_files(std::span<const TranslatedFile> results, const Sections& declared);

  Context context;
  /// This is false if the summaries would not be used, or would lack a warning.
  bool can_summarise;
  bool has_levels = false;
  LevelsByFile levels;
  std::deque<MapWork> maps;
  std::map<std::size_t, LevelsWork> owners;  ///< The key is an index into `levels`.
  std::vector<ObjectsFile> objects_files;
  std::set<std::string> files_of_prefabs;
  InferredTypes recalled;  ///< The classes of the files that are skipped.
  Digest inferred_types;
  Tree built_in_types;
  std::deque<Tree> translated;
};

void EditorFiles::State::list_objects_files(std::span<const TranslatedFile> results,
                                            const Sections& declared) {
  if (context.diagnostics().failed()) {
    return;
  }
  const std::map<std::string, const Tree*> trees = context.documents().opened();
  std::map<const SourceFile*, std::string_view> paths;
  for (const auto& [path, tree] : trees) {
    paths.emplace(&tree->file, path);
  }
  for (const auto& [index, work] : owners) {
    objects_files.push_back(
        work.describe(levels[index], results[index], paths, declared, can_summarise));
  }
  if (share_a_source(objects_files)) {
    objects_files.clear();  // They then count among the declarations.
  }
  for (const MapWork& work : maps) {
    if (work.skipped() != nullptr) {
      objects_files.push_back(
          {.path = work.path, .sources = {}, .map_file = &context.file_at(work.path)});
    } else if (const auto tree = trees.find(work.path); tree != trees.end()) {
      objects_files.push_back({.path = work.path,
                               .sources = {&tree->second->file},
                               .map = can_summarise ? work.summarise(paths) : std::nullopt,
                               .map_file = &tree->second->file});
    }
  }
}

EditorFiles::EditorFiles(std::span<const EditorFile> files, const SkippedFiles& skipped,
                         const SourceFolder& folder, BakeContext& bake, Diagnostics& diagnostics)
    : state_(std::make_unique<State>(folder, bake.cache, skipped.maps, diagnostics)) {
  const Workers& workers = bake.workers;
  State& state = *state_;
  state.has_levels = !files.empty();
  state.levels.resize(files.size());
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (files[index].owns_its_levels) {
      state.owners.try_emplace(index, files[index].path, skipped, folder);
    }
  }
  workers.run("reading editor files", files.size(), [&](std::size_t index, unsigned /*worker*/) {
    attempt(diagnostics, [&] {
      const EditorFile& file = files[index];
      state.levels[index] = file.owns_its_levels ? state.owners.at(index).read(file, state.context)
                                                 : file.read_levels(file.path, state.context);
    });
  });
  apply_include_options(files, state.levels);
  drop_repeats(state.levels, diagnostics);

  std::vector<EditorLevel*> all;
  for (std::vector<EditorLevel>& levels : state.levels) {
    for (EditorLevel& level : levels) {
      all.push_back(&level);
      give_classes(level);
    }
  }
  read_maps(all, state.maps, state.context, workers);
  // A file is parsed for whichever map first asks, so no map's summary has a warning of the
  // parser's.
  state.can_summarise &= !state.context.documents().has_warned();
  for (MapWork& work : state.maps) {
    if (work.skipped() != nullptr) {
      work.recall(state.recalled);
    }
    work.pass_messages_on();
  }
  for (const std::vector<EditorLevel>& levels : state.levels) {
    tell_repeated_ids_apart(levels, diagnostics);
  }
}

EditorFiles::~EditorFiles() = default;

void EditorFiles::add_to(Sections& sections, Up up, const Workers& workers) {
  State& state = *state_;
  Diagnostics& diagnostics = state.context.diagnostics();
  const PrefabsByScene prefabs = find_scenes(sections.prefabs, state.context);
  state.levels.push_back(read_scenes(prefabs, state.context, workers));
  for (const EditorLevel& scene : state.levels.back()) {
    state.files_of_prefabs.insert(scene.name);
    state.files_of_prefabs.insert(scene.buffer_files.begin(), scene.buffer_files.end());
  }
  state.context.report_warnings();
  for (const auto& [index, work] : state.owners) {
    work.recall(state.levels[index], state.recalled, state.translated);
  }
  const auto [scenes, inferred_types, results] =
      translate(state.levels, sections, std::move(state.recalled), up, state.context, workers,
                state.translated);
  state.inferred_types = inferred_types;
  std::ranges::for_each(state.maps, &MapWork::pass_messages_on);
  state.list_objects_files(results, sections);
  state.levels.clear();
  state.maps.clear();

  write_built_in_types(state.built_in_types, diagnostics);
  add_generated_sections(state.built_in_types, sections, diagnostics);
  for (const Tree& tree : state.translated) {
    if (tree.documents.empty() || Node(tree, tree.documents.front()).is_mapping()) {
      add_generated_sections(tree, sections, diagnostics);
    }
  }
  for (const auto& [path, tree] : scenes) {
    for (const std::string_view prefab : prefabs.at(path)) {
      if (!tree->documents.empty()) {
        sections.scenes.emplace(prefab, Node(*tree, tree->documents.front()));
      }
    }
  }
}

bool EditorFiles::has_levels() const {
  return state_->has_levels;
}

bool EditorFiles::lacks_a_place() const {
  return std::ranges::any_of(state_->owners, [&](const auto& each) {
    return each.second.lacks_a_place(state_->context.diagnostics());
  });
}

Digest EditorFiles::digest_of_image(const std::string& world_path) {
  return state_->context.digest_of_image(world_path);
}

std::vector<std::string> EditorFiles::images() const {
  return state_->context.images();
}

const std::vector<ObjectsFile>& EditorFiles::objects_files() const {
  return state_->objects_files;
}

const std::set<std::string>& EditorFiles::files_of_prefabs() const {
  return state_->files_of_prefabs;
}

Digest EditorFiles::digest_of_inferred_types() const {
  return state_->inferred_types;
}

std::vector<std::string> EditorFiles::files_parsed() const {
  return state_->context.files_parsed();
}

}  // namespace worldbake::baker::editors
