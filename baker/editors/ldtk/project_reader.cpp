#include "baker/editors/ldtk/project_reader.hpp"

#include <memory>

#include <fmt/format.h>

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

TilesetDefinition read_tileset_definition(const Record& record) {
  constexpr std::int64_t last_number = (1 << 30) - 2;
  TilesetDefinition tileset{record, {}};
  const auto tile_at = [&](Node number) -> Tile& {
    Tile& tile =
        tileset.tiles[static_cast<std::uint32_t>(to_integer(number, "a tile", 0, last_number))];
    tile.place = number.location();
    return tile;
  };
  for (const Record& data : record.records("customData")) {
    tile_at(data.required("tileId")).data = data.text("data");
  }
  for (const Record& tag : record.records("enumTags")) {
    for (const Node number : tag.items("tileIds")) {
      tile_at(number).tags.push_back(tag.text("enumValueId"));
    }
  }
  return tileset;
}

Definitions read_definitions(const Record& project) {
  Definitions definitions;
  definitions.grid_size = project.number("defaultGridSize", 16);
  if (const std::optional<Record> lists = project.record("defs")) {
    for (const Record& layer : lists->records("layers")) {
      definitions.layers.emplace(layer.integer("uid"), layer);
    }
    for (const Record& entity : lists->records("entities")) {
      definitions.entities.emplace(entity.integer("uid"), entity);
    }
    for (const Record& tileset : lists->records("tilesets")) {
      definitions.tilesets.emplace(tileset.integer("uid"), read_tileset_definition(tileset));
    }
  }
  return definitions;
}

/// Before version 1.5, an entry was just the entity's iids.
std::vector<ContentsEntry> read_contents(const Record& project) {
  std::vector<ContentsEntry> entries;
  for (const Record& of_class : project.records("toc")) {
    for (const Record& each :
         of_class.records(of_class.has("instancesData") ? "instancesData" : "instances")) {
      const Record iids = each.record("iids").value_or(each);
      Property fields;
      if (const std::optional<Node> written = each.find("fields");
          written && written->is_mapping()) {
        set_from_json(fields, *written, PropertyKind::integer);
      }
      entries.push_back({each.location(), iids.text("levelIid"), iids.text("entityIid"),
                         std::move(fields.members)});
    }
  }
  return entries;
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

EditorLevel read_world(const Record& world, const std::string& name, const Record& project) {
  const auto definitions = std::make_shared<Definitions>(read_definitions(project));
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
    const auto read = [map, definitions](const Placement& placement, Context& context) {
      return read_level(whole_level(map, context), *definitions, placement.has_unused_tiles,
                        context);
    };
    level.maps.push_back({map.location_of("identifier"), origin,
                          fmt::format("{}#{}", file->name, offset), "", read});
    definitions->level_names.emplace(map.text("iid"), plain_name(map.text("identifier")));
  }
  level.contents = read_contents(project);
  std::erase_if(level.contents, [&](const ContentsEntry& entry) {
    return !definitions->level_names.contains(entry.map_iid);
  });
  if (!level.contents.empty()) {
    level.world.emplace().place = project.location_of("toc");
  }
  return level;
}

}  // namespace

std::vector<EditorLevel> read_project(const std::string& path, Context& context) {
  const Record project = context.documents().open(path);
  check_version(project);
  const std::string name(stem_of(path));
  std::vector<EditorLevel> levels;
  for (const Record& world : project.records("worlds")) {
    levels.push_back(read_world(
        world, fmt::format("{}.{}", name, world.required("identifier").text()), project));
  }
  if (levels.empty()) {
    levels.push_back(read_world(project, name, project));
  }
  return levels;
}

}  // namespace worldbake::baker::editors::ldtk
