#include "baker/editors/tiled/levels.hpp"

#include <set>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/content/names.hpp"
#include "baker/editors/reading/file_kind.hpp"
#include "baker/editors/tiled/map_pattern.hpp"
#include "baker/editors/tiled/property_reader.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

Placement place_map(const std::string& path, Location place, Pair origin, Context& context) {
  return {place, origin, context.folder().identity_of(path), path, read_map};
}

class WorldReader {
 public:
  WorldReader(EditorLevel& level, Context& context) : level_(level), context_(context) {}

  void add_listed(const Record& entry) {
    const Node name = entry.required("fileName");
    const std::optional<std::string> path =
        context_.find_part(name.text(), name.location(), FileUse::other, "this map is skipped");
    if (path && !add(place_map(*path, name.location(), pair_of(entry, "x", "y"), context_))) {
      context_.diagnostics().warning(
          Warning::repeated_map, name.location(),
          quote(name.text()) + " is listed twice; it stays where it was first put");
    }
  }

  void add_matches(const Record& pattern, std::string_view folder) {
    const MapPattern expression(pattern.required("regexp"));
    const Pair step = pair_of(pattern, "multiplierX", "multiplierY", 1);
    const Pair offset = pair_of(pattern, "offsetX", "offsetY");
    for (const std::string& path : context_.folder().files_in(folder)) {
      const std::optional<Pair> cell = expression.match(std::string(name_in(path)));
      if (!cell) {
        continue;
      }
      if (const std::optional<std::string> refusal = context_.folder().refusal_of(path)) {
        throw Damage{pattern.location_of("regexp"), *refusal};
      }
      // A pattern need not match a whole name, so it also finds backups and exported images.
      if (is_tiled_map(context_.folder(), path)) {
        add(place_map(path, pattern.location_of("regexp"),
                      {(*cell)[0] * step[0] + offset[0], (*cell)[1] * step[1] + offset[1]},
                      context_));
      }
    }
  }

 private:
  bool add(Placement placement) {
    const bool is_new = identities_.insert(placement.identity).second;
    if (is_new) {
      level_.maps.push_back(std::move(placement));
    }
    return is_new;
  }

  EditorLevel& level_;
  Context& context_;
  std::set<std::string> identities_;
};

}  // namespace

std::vector<EditorLevel> read_lone_map(const std::string& path, Context& context) {
  const MapSummary* skipped = context.summary_of(path);
  const Location place = skipped != nullptr ? Location{&context.file_at(path), skipped->root_offset}
                                            : context.documents().open(path).location();
  return {{plain_name(stem_of(path)), place, false, {place_map(path, place, {}, context)}, {}}};
}

std::vector<EditorLevel> read_world(const std::string& path, Context& context) {
  const Record root = context.documents().open(path);
  EditorLevel level{plain_name(stem_of(path)), root.location(), true, {}, {}};
  WorldReader reader(level, context);
  for (const Record& entry : root.records("maps")) {
    reader.add_listed(entry);
  }
  for (const Record& pattern : root.records("patterns")) {
    reader.add_matches(pattern, folder_of(path));
  }
  if (level.maps.empty()) {
    throw Damage{root.location(),
                 "this world has no map: no file that it lists is there, and none in its folder "
                 "matches its patterns"};
  }
  if (root.has("properties")) {
    PropertyReader(root.location(), context).describe(level.world.emplace(), "world", root);
    level.world = level.world->properties.empty() ? std::nullopt : level.world;
  }
  return {level};
}

std::vector<EditorLevel> read_object_types(const std::string& path, Context& context) {
  context.documents().root_of(path);
  context.add_object_types_file(path);
  return {};
}

}  // namespace worldbake::baker::editors::tiled
