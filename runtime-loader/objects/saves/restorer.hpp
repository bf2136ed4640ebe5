#pragma once

#include "formats/saves/save_file.hpp"
#include "worldbake/result.hpp"
#include "worldbake/saves.hpp"
#include "worldbake/status.hpp"

namespace worldbake::detail {

struct SceneState;

inline Code code_of(const SaveFile& save) {
  constexpr Code by_fault[] = {Code::ok, Code::not_a_save, Code::newer_format, Code::file_too_short,
                               Code::damaged};
  return by_fault[static_cast<std::size_t>(save.fault())];
}

/// Replaces all of a scene's state with a save's. If it fails, nothing has changed.
Result<Restored> restore_save(SceneState& scene, Bytes save, void (*report)(void*, const Loss&),
                              void* context);

}  // namespace worldbake::detail
