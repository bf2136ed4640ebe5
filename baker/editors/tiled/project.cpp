#include "baker/editors/tiled/project.hpp"

#include <filesystem>

#include "baker/source/world_path.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> find_project(std::string folder, const SourceFolder& sources) {
  std::error_code ignored;
  const fs::path root = fs::canonical(sources.locate("."), ignored);
  for (fs::path rest = (root / folder / "").lexically_normal().parent_path();;
       rest = rest.parent_path()) {
    for (std::string& file : sources.files_in(folder)) {
      // macOS leaves a `._name` beside each file on other file systems.
      if (file.ends_with(".tiled-project") && !file.substr(file.rfind('/') + 1).starts_with("._")) {
        return std::move(file);
      }
    }
    if (!rest.has_relative_path()) {
      return std::nullopt;
    }
    folder = to_world_path(folder, "..");
  }
}

}  // namespace

CustomTypes read_custom_types(std::string_view folder, Context& context) {
  const std::optional<std::string> path = find_project(std::string(folder), context.folder());
  if (!path) {
    return {};
  }
  const Record project = context.documents().open(*path);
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
