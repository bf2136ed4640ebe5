#include "baker/editors/ldtk/project_reader.hpp"

#include <memory>

#include <fmt/core.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/content/names.hpp"

namespace worldbake::baker::editors::ldtk {
namespace {

void check_version(const Record& project) {
  const std::string_view version = project.text("jsonVersion");
  if (version.empty()) {
    throw Damage{project.location(), "this is not an LDtk project: it has no 'jsonVersion'"};
  }
  if (version.starts_with("0.")) {
    throw Damage{project.location_of("jsonVersion"),
                 fmt::format("this file is from LDtk {}; open it in 1.0 or later and save it",
                             quote(version))};
  }
}

Definitions read_definitions(const Record& project, Context& context) {
  Definitions definitions;
  definitions.grid_size = project.number("defaultGridSize", 16);
  const std::optional<Record> lists = project.record("defs");
  if (!lists) {
    return definitions;
  }
  for (const Record& layer : lists->records("layers")) {
    definitions.layers.emplace(layer.integer("uid"), layer);
  }
  for (const Record& tileset : lists->records("tilesets")) {
    definitions.tilesets.emplace(tileset.integer("uid"), tileset);
    for (const Record& data : tileset.records("customData")) {
      context.ignore(data.location(), "the custom data of tiles");
    }
    for (const Record& tag : tileset.records("enumTags")) {
      for (const Node tile : tag.items("tileIds")) {
        context.ignore(tile.location(), "the enum tags of tiles");
      }
    }
  }
  return definitions;
}

/// For a level that is saved in a file of its own, the project holds only a summary, and that file
/// has the rest.
Record whole_level(const Record& level, Context& context) {
  const std::optional<Node> path = level.find("externalRelPath");
  if (!path || level.has("layerInstances")) {
    return level;
  }
  // LDtk writes every path from the project's folder, whichever file holds it.
  Documents& documents = context.documents();
  return documents.open(documents.find(*path, "level file"), level.location().file->folder);
}

EditorLevel read_world(const Record& world, const std::string& name,
                       const std::shared_ptr<const Definitions>& definitions, Context& context) {
  EditorLevel level{plain_name(name), world.location(), true, {}, {}};
  const std::string_view layout = world.text("worldLayout");
  Pair next{};
  for (const Record& map : world.records("levels")) {
    const Pair origin = layout.starts_with("Linear") ? next : pair_of(map, "worldX", "worldY");
    if (layout == "LinearHorizontal") {
      next[0] += map.number("pxWid");
    } else {
      next[1] += map.number("pxHei");
    }
    const auto [file, offset] = map.location();
    level.maps.push_back({map.location_of("identifier"), origin,
                          fmt::format("{}#{}", file->name, offset), [map, definitions, &context] {
                            return read_level(whole_level(map, context), *definitions, context);
                          }});
  }
  return level;
}

}  // namespace

std::vector<EditorLevel> read_project(const std::string& path, Context& context) {
  const Record project = context.documents().open(path);
  check_version(project);
  const auto definitions = std::make_shared<const Definitions>(read_definitions(project, context));
  const std::string name(stem_of(path));
  std::vector<EditorLevel> levels;
  for (const Record& world : project.records("worlds")) {
    levels.push_back(read_world(world,
                                fmt::format("{}.{}", name, world.required("identifier").text()),
                                definitions, context));
  }
  if (levels.empty()) {
    levels.push_back(read_world(project, name, definitions, context));
  }
  return levels;
}

}  // namespace worldbake::baker::editors::ldtk
