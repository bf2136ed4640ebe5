#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/baked/baked_folder.hpp"
#include "cli/baked/resource_loading.hpp"

namespace worldbake::cli {

struct ListedResource {
  std::string name;
  const detail::ResourceRecord* record = nullptr;
  ResourceLoading loading;
  const BakedLevel* level = nullptr;  ///< The first level that lists it.
};

/// Lists every resource of a world once, sorted by name and then by kind.
std::vector<ListedResource> list_resources(BakedFolder& folder);

/// Finds the one resource with a name that the user typed, and of `kind` if that is given.
ListedResource find_resource(BakedFolder& folder, const std::string& name,
                             const std::optional<std::string>& kind);

}  // namespace worldbake::cli
