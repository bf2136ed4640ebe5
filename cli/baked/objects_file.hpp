#pragma once

#include <optional>

#include "cli/baked/baked_folder.hpp"
#include "formats/saves/save_rules.hpp"
#include "formats/saves/scene_figures.hpp"

namespace worldbake::cli {

/// What a bake holds for the object layer, checked as a game checks it.
struct ObjectsFile {
  explicit ObjectsFile(BakedFolder& folder);

  detail::SceneFigures figures;
  std::optional<FileHead> file;  ///< There is no file if the bake needs none.
  detail::SaveRules rules;
};

}  // namespace worldbake::cli
