#include "baker/editors/tiled/project.hpp"

#include <filesystem>

#include "baker/diagnostics/wording.hpp"
#include "baker/source/world_path.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

namespace fs = std::filesystem;

/// Those of the nearest folder that has any, from this one up.
std::vector<std::string> find_projects(std::string folder, const SourceFolder& sources) {
  std::error_code ignored;
  const fs::path root = fs::canonical(sources.locate("."), ignored);
  for (fs::path rest = (root / folder / "").lexically_normal().parent_path();;
       rest = rest.parent_path()) {
    std::vector<std::string> files = sources.files_in(folder);
    std::erase_if(files, [](const std::string& file) {
      return extension_of(file) != ".tiled-project" || is_mac_sidecar(file);
    });
    if (!files.empty() || !rest.has_relative_path()) {
      return files;
    }
    folder = to_world_path(folder, "..");
  }
}

}  // namespace

CustomTypes read_custom_types(std::string_view folder, Context& context) {
  const std::vector<std::string> paths = find_projects(std::string(folder), context.folder());
  if (paths.empty()) {
    return {};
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
