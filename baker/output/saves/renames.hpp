#pragma once

#include <vector>

#include "baker/compile/model.hpp"
#include "formats/saves/scene_records.hpp"

namespace worldbake::baker {

/// What every `was` in a world means for its saves, sorted. An object or a prefab that is renamed
/// takes its children with it.
std::vector<detail::RenameRecord> list_renames(const Model& model);

}  // namespace worldbake::baker
