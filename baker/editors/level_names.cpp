#include "baker/editors/level_names.hpp"

#include <map>
#include <set>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"

namespace worldbake::baker::editors {
namespace {

bool is_lone_map(const EditorLevel& level) {
  return !level.is_streamed && !level.maps.empty();
}

bool is_tiled_world(const EditorLevel& level) {
  return level.is_streamed && !level.maps.empty() && !level.maps[0].path.empty();
}

void name_level(const EditorFile& file, EditorLevel& level) {
  const IncludeOptions& options = file.options;
  const std::string_view pattern =
      !options.level.empty() || is_tiled_world(level) ? options.level : options.name;
  if (!pattern.empty()) {  // The stem may be followed by the name of an LDtk world.
    level.name.replace(0, stem_of(file.path).size(), name_by_pattern(pattern, file.path));
  }
}

/// Notes the names of some things, and reports each that is taken.
class NameClaims {
 public:
  NameClaims(std::string_view noun, Diagnostics& diagnostics)
      : noun_(noun), diagnostics_(diagnostics) {}

  bool is_taken(const std::string& name, Location place, std::string_view hint) {
    const auto [first, is_new] = places_.emplace(name, place);
    if (!is_new) {
      diagnostics_.error(place,
                         fmt::format("two editor files give the {} {}{}", noun_, quote(name), hint),
                         {{first->second, "the other is here"}});
      diagnostics_.set_incomplete();
    }
    return !is_new;
  }

 private:
  std::string_view noun_;
  Diagnostics& diagnostics_;
  std::map<std::string, Location> places_;
};

}  // namespace

// A map is read once, however many worlds hold it. So its options are gathered from all the entries
// that give it, and the name from its own entry wins.
void apply_include_options(std::span<const EditorFile> files, LevelsByFile& levels) {
  std::map<std::string, IncludeOptions> by_map;
  for (std::size_t index = 0; index < files.size(); ++index) {
    const IncludeOptions& options = files[index].options;
    for (EditorLevel& level : levels[index]) {
      name_level(files[index], level);
      for (const Placement& placement : level.maps) {
        IncludeOptions& gathered = by_map[placement.identity];
        if (!options.name.empty() && (gathered.name.empty() || is_lone_map(level))) {
          gathered.name = options.name;
        }
        gathered.has_unused_tiles |= options.has_unused_tiles;
      }
    }
  }
  for (std::vector<EditorLevel>& of_file : levels) {
    for (EditorLevel& level : of_file) {
      for (Placement& placement : level.maps) {
        const IncludeOptions& options = by_map.at(placement.identity);
        placement.name = name_by_pattern(options.name, placement.path);
        placement.has_unused_tiles = options.has_unused_tiles;
      }
    }
  }
}

void drop_repeats(LevelsByFile& files, Diagnostics& diagnostics) {
  std::set<std::string> held;
  for (std::vector<EditorLevel>& levels : files) {
    for (EditorLevel& level : levels) {
      NameClaims maps("map", diagnostics);
      if (is_tiled_world(level)) {
        std::erase_if(level.maps, [&](const Placement& placement) {
          held.insert(placement.identity);
          return maps.is_taken(placement.name, placement.place, naming_hint);
        });
      }
    }
  }
  NameClaims names("level", diagnostics);
  for (std::vector<EditorLevel>& levels : files) {
    std::erase_if(levels, [&](const EditorLevel& level) {
      const std::string_view hint =
          is_tiled_world(level)
              ? R"(; rename one, or include them as {file: ..., level: "{folder}_{stem}"})"
              : naming_hint;
      return (is_lone_map(level) && held.contains(level.maps[0].identity)) ||
             names.is_taken(level.name, level.place, hint);
    });
  }
}

}  // namespace worldbake::baker::editors
