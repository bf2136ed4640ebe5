#include "baker/editors/tiled/project.hpp"

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

bool may_be_used_as(const Record& type, std::string_view use) {
  bool is_listed = !type.has("useAs");
  for (const Node each : type.items("useAs")) {
    is_listed |= each.text() == use;
  }
  return is_listed;
}

}  // namespace

Project::Project(Location map, Context& context) {
  read_project(map, context);
  for (const std::string& path : context.object_types_files()) {
    add_object_types(context.documents().root_of(path));
  }
}

void Project::read_project(Location map, Context& context) {
  const std::vector<std::string> paths = context.folder().tiled_projects_for(map.file->folder);
  if (paths.empty()) {
    return;
  }
  if (const auto refusal = context.folder().refusal_of(paths.front(), FileUse::tiled_project)) {
    throw Damage{map, *refusal};
  }
  const Record& project = root_.emplace(context.documents().open(paths.front()));
  if (paths.size() > 1) {
    context.diagnostics().warning(Warning::several_projects, project.location(),
                                  "classes are taken from this project, and not from " +
                                      quote(name_in(paths[1])) + " beside it");
  }
  for (const Record& type : project.records("propertyTypes")) {
    types_.emplace(type.text("name"), type);
  }
  if (const std::string_view written = project.text("objectTypesFile"); !written.empty()) {
    if (const auto path = context.find_or_warn(written, project.location_of("objectTypesFile"),
                                               FileUse::other, "these object types are left out")) {
      add_object_types(context.documents().root_of(*path));
    }
  }
}

// The JSON form is just the list.
void Project::add_object_types(Node file) {
  for (const Node item :
       file.is_sequence() ? file.items() : Record(file, "this file").items("types")) {
    const Record type(item, "an object type");
    object_types_.emplace(type.text("name"), type);
  }
}

std::optional<Record> Project::find_class(std::string_view name, std::string_view use) const {
  for (auto [each, end] = types_.equal_range(name); each != end; ++each) {
    if (each->second.text("type") == "class" && may_be_used_as(each->second, use)) {
      return each->second;
    }
  }
  return std::nullopt;
}

// As in Tiled, an object type takes the place of a class that has its name.
std::optional<Node> Project::members_of(std::string_view class_name, std::string_view use) const {
  if (const auto older = object_types_.find(class_name);
      older != object_types_.end() && (use == "object" || use == "tile")) {
    return older->second.find("properties");
  }
  const std::optional<Record> type = find_class(class_name, use);
  return type ? type->find("members") : std::nullopt;
}

std::optional<Record> Project::find_enum(std::string_view name) const {
  for (auto [each, end] = types_.equal_range(name); each != end; ++each) {
    if (each->second.text("type") != "class") {
      return each->second;
    }
  }
  return std::nullopt;
}

}  // namespace worldbake::baker::editors::tiled
