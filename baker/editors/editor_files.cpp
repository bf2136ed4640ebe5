#include "baker/editors/editor_files.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/gltf/scene_reader.hpp"
#include "baker/editors/ldtk/project_reader.hpp"
#include "baker/editors/tiled/levels.hpp"
#include "baker/editors/translation/built_in_types.hpp"
#include "baker/editors/translation/translate.hpp"
#include "baker/input/tree/tree_writer.hpp"

namespace worldbake::baker::editors {
namespace {

using LevelsByFile = std::vector<std::vector<EditorLevel>>;

std::vector<EditorLevel> read_levels(const EditorFile& file, std::optional<gltf::File>& gltf_file,
                                     Context& context) {
  std::vector<EditorLevel> levels;
  if (file.kind == FileKind::tiled_map) {
    levels.push_back(tiled::read_lone_map(file.path, context));
  } else if (file.kind == FileKind::tiled_world) {
    levels.push_back(tiled::read_world(file.path, context));
  } else if (file.kind == FileKind::ldtk) {
    levels = ldtk::read_project(file.path, context);
  } else if (file.kind == FileKind::gltf) {
    levels.push_back(read_gltf_level(file.path, gltf_file.emplace(), context));
  } else if (file.kind == FileKind::object_types) {
    context.ignore(context.documents().root_of(file.path).location(), "object types files");
  }
  return levels;
}

void drop_maps_that_worlds_hold(LevelsByFile& files) {
  std::set<std::string> held;
  for (const std::vector<EditorLevel>& levels : files) {
    for (const EditorLevel& level : levels) {
      for (const Placement& placement : level.maps) {
        if (level.is_streamed) {
          held.insert(placement.identity);
        }
      }
    }
  }
  for (std::vector<EditorLevel>& levels : files) {
    std::erase_if(levels, [&](const EditorLevel& level) {
      return !level.is_streamed && !level.maps.empty() && held.contains(level.maps[0].identity);
    });
  }
}

void drop_repeated_levels(LevelsByFile& files, Diagnostics& diagnostics) {
  std::map<std::string, Location> places;
  for (std::vector<EditorLevel>& levels : files) {
    std::erase_if(levels, [&](const EditorLevel& level) {
      const auto [first, is_new] = places.emplace(level.name, level.place);
      if (!is_new) {
        diagnostics.error(level.place,
                          "two editor files give the level " + quote(level.name) + "; rename one",
                          {{first->second, "the other is here"}});
        diagnostics.set_incomplete();
      }
      return !is_new;
    });
  }
}

void give_class(Thing& object, std::string_view name) {
  if (object.class_name.empty()) {
    object.class_name = name;
    object.class_place = object.place;
  }
}

Map read_with_classes(const Placement& placement) {
  Map map = placement.read_map();
  give_class(map, "EditorMap");
  for (MapObject& object : map.objects) {
    give_class(object, "EditorObject");
  }
  return map;
}

/// Reads each map into `maps` once, and drops the placements of those that cannot be read.
void read_maps(const std::vector<EditorLevel*>& levels, std::deque<Map>& maps,
               const Workers& workers, Diagnostics& diagnostics) {
  std::map<std::string_view, std::size_t> numbers;
  std::vector<std::vector<Placement*>> placements;
  for (EditorLevel* level : levels) {
    for (Placement& placement : level->maps) {
      const std::size_t number = numbers.emplace(placement.identity, numbers.size()).first->second;
      placements.resize(numbers.size());
      placements[number].push_back(&placement);
    }
  }
  maps.resize(placements.size());
  workers.run("reading maps", maps.size(), [&](std::size_t index, unsigned /*worker*/) {
    attempt(diagnostics, [&] {
      maps[index] = read_with_classes(*placements[index].front());
      for (Placement* placement : placements[index]) {
        placement->map = &maps[index];
      }
    });
  });
  for (EditorLevel* level : levels) {
    std::erase_if(level->maps, [](const Placement& placement) { return placement.map == nullptr; });
  }
}

}  // namespace

bool write_root_document(const EditorFile& file, Tree& root, Diagnostics& diagnostics) {
  if (file.kind == FileKind::companion || file.kind == FileKind::object_types) {
    diagnostics.error({&root.file, 0},
                      "this file is not a level; give the map, project or scene "
                      "that uses it");
    return false;
  }
  TreeWriter writer(root);
  writer.mapping([&] {
    writer.key("world").scalar(stem_of(file.path));
    writer.key("settings").mapping([&] {
      writer.key("up").scalar(file.kind == FileKind::gltf ? "y" : "z");
    });
  });
  return true;
}

struct EditorFiles::State {
  State(const SourceFolder& folder, Diagnostics& diagnostics) : context(folder, diagnostics) {}

  Context context;
  std::deque<std::optional<gltf::File>> gltf_files;
  std::vector<std::string> gltf_paths;
  LevelsByFile levels;
  std::deque<Map> maps;
  Tree built_in_types;
  std::deque<Tree> translated;
};

EditorFiles::EditorFiles(std::span<const EditorFile> files, const SourceFolder& folder,
                         const Workers& workers, Diagnostics& diagnostics)
    : state_(std::make_unique<State>(folder, diagnostics)) {
  State& state = *state_;
  state.gltf_files.resize(files.size());
  state.levels.resize(files.size());
  for (const EditorFile& file : files) {
    if (file.kind == FileKind::gltf) {
      state.gltf_paths.push_back(file.path);
    }
  }
  workers.run("reading editor files", files.size(), [&](std::size_t index, unsigned /*worker*/) {
    attempt(diagnostics, [&] {
      state.levels[index] = read_levels(files[index], state.gltf_files[index], state.context);
    });
  });
  drop_maps_that_worlds_hold(state.levels);
  drop_repeated_levels(state.levels, diagnostics);

  std::vector<EditorLevel*> all;
  for (std::vector<EditorLevel>& levels : state.levels) {
    for (EditorLevel& level : levels) {
      all.push_back(&level);
      for (SceneObject& object : level.scene) {
        give_class(object, object.is_scene ? "EditorMap" : "EditorObject");
      }
    }
  }
  read_maps(all, state.maps, workers, diagnostics);
  state.context.report_ignored();
}

EditorFiles::~EditorFiles() = default;

void EditorFiles::add_to(Sections& sections, Up up, const Workers& workers) {
  State& state = *state_;
  Diagnostics& diagnostics = state.context.diagnostics();
  translate(state.levels, sections, up, state.context, workers, state.translated);
  state.levels.clear();
  state.maps.clear();

  write_built_in_types(state.built_in_types, diagnostics);
  add_generated_sections(state.built_in_types, sections, diagnostics);
  for (const Tree& tree : state.translated) {
    add_generated_sections(tree, sections, diagnostics);
  }
}

std::vector<std::string> EditorFiles::files_parsed() const {
  std::vector<std::string> paths = state_->context.documents().paths();
  paths.insert(paths.end(), state_->gltf_paths.begin(), state_->gltf_paths.end());
  return paths;
}

}  // namespace worldbake::baker::editors
