#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/editors/tiled/property_reader.hpp"

namespace worldbake::baker::editors::tiled {

CustomTypes read_custom_types(Location map, Context& context) {
  const std::vector<std::string> paths = context.folder().tiled_projects_for(map.file->folder);
  if (paths.empty()) {
    return {};
  }
  if (const auto refusal = context.folder().refusal_of(paths.front(), FileUse::tiled_project)) {
    throw Damage{map, *refusal};
  }
  const Record project = context.documents().open(paths.front());
  if (paths.size() > 1) {
    context.diagnostics().warning(project.location(),
                                  "classes are taken from this project, and not from " +
                                      quote(name_in(paths[1])) + " beside it");
  }
  if (!project.text("objectTypesFile").empty()) {
    context.ignore(project.location_of("objectTypesFile"), "object types files");
  }
  CustomTypes types;
  for (const Record& type : project.records("propertyTypes")) {
    types.emplace(type.text("name"), type);
  }
  return types;
}

}  // namespace worldbake::baker::editors::tiled
