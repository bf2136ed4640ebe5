#pragma once

#include "formats/saves/save_file.hpp"
#include "worldbake/result.hpp"
#include "worldbake/saves.hpp"
#include "worldbake/status.hpp"

namespace worldbake::detail {

struct SceneState;

/// Replaces all of a scene's state with a save's. If it fails, nothing has changed.
Result<Restored> restore_save(SceneState& scene, Bytes save, void (*report)(void*, const Loss&),
                              void* context);

}  // namespace worldbake::detail
