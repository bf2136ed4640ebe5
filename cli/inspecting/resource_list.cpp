#include "cli/inspecting/resource_list.hpp"

#include <map>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/program/command.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {

std::vector<ListedResource> list_resources(BakedFolder& folder) {
  std::map<std::pair<std::string, ResourceKind>, ListedResource> sorted;
  for (const detail::LevelRecord& record : folder.manifest().levels) {
    const BakedLevel& level = folder.level(record);
    for (const detail::ResourceRecord& resource : level.directory.resources) {
      if (resource.file == 0) {  // An overlay lists its base's resources, and does not have them.
        continue;
      }
      const std::string name = level.names.text_of({resource.id});
      sorted.try_emplace({name, resource.kind},
                         ListedResource{name, &resource, loading_of({&level, &resource}), &level});
    }
  }
  std::vector<ListedResource> resources;
  resources.reserve(sorted.size());
  for (auto& [key, resource] : sorted) {
    resources.push_back(std::move(resource));
  }
  return resources;
}

ListedResource find_resource(BakedFolder& folder, const std::string& name,
                             const std::optional<std::string>& kind) {
  std::vector<ListedResource> matches;
  std::vector<std::string_view> kinds;
  baker::Suggestion suggestion(name);
  for (const ListedResource& resource : list_resources(folder)) {
    suggestion.consider(resource.name);
    if (resource.name == name) {
      kinds.push_back(detail::name_of(resource.record->kind));
      if (!kind || *kind == kinds.back()) {
        matches.push_back(resource);
      }
    }
  }
  if (matches.size() == 1) {
    return matches.front();
  }
  throw BadInput(folder.path(),
                 kinds.empty() ? "there is no resource " + baker::quote(name) + suggestion.hint()
                               : fmt::format("{} is baked as {}; choose one of those with --kind",
                                             baker::quote(name), baker::listed(kinds)));
}

}  // namespace worldbake::cli
