#pragma once

#include <cstdint>
#include <span>

#include "runtime-loader/level/loaded_level.hpp"
#include "runtime-loader/streaming/chunk_list.hpp"

namespace worldbake::detail {

/// What streaming follows, which is a point, a chunk of the current level, or nothing.
struct Source {
  Point position{};
  std::uint32_t chunk = no_index;
  bool has_position = false;
};

/// Lists in `marked` the streamed chunks that are now needed, and sets `is_marked` and `distance`
/// for each. They are the chunks that a source wants, the chunks already needed that are still
/// within a margin, and all that the hard refs of those lead to. No chunk may be marked beforehand.
void mark_needed_chunks(LoadedLevel& level, std::span<const Source> sources, ChunkList& marked);

}  // namespace worldbake::detail
