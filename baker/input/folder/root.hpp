#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "baker/input/folder/programs.hpp"
#include "baker/input/folder/project.hpp"

namespace worldbake::baker {

/// Where a world's root file is, and what may be read from there. It reflects the disk at the time
/// when it was made.
struct Root {
  /// `given` is a root file, an editor file, or a folder that holds `world.yaml`. `also_allowed`
  /// are the paths that the user has added to the project.
  explicit Root(std::string given, std::vector<std::string> also_allowed = {},
                Programs cookers = {});

  std::filesystem::path usual_cache() const;

  bool operator==(const Root&) const = default;

  std::string source;  ///< This and `folder` have `/` between their parts, on every system.
  std::vector<std::string> allowed;
  std::string folder;  ///< The folder is as the user typed it, and is empty for the working folder.
  std::string name;
  Project project;
  Programs programs;
};

}  // namespace worldbake::baker
