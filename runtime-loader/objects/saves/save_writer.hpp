#pragma once

#include "formats/file/byte_stream.hpp"
#include "runtime-loader/objects/scene/scene_state.hpp"

namespace worldbake::detail {

/// Calls `before_save` on every instance that has it.
void let_classes_write_back(SceneState& scene);

/// Writes a save, but for its size and checksum.
void write_save(const SceneState& scene, const SaveOptions& options, ByteWriter& writer);

}  // namespace worldbake::detail
