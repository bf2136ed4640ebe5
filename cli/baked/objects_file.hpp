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
  std::optional<FileHead> file;  ///< None if the bake has no need of one.
  detail::SaveRules rules;
};

}  // namespace worldbake::cli
