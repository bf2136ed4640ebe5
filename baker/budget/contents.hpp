#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/streaming/zone.hpp"

namespace worldbake::baker {

/// One thing that takes memory.
struct Content {
  enum class Kind { chunk, prefab, resource };

  Kind kind = Kind::chunk;
  std::uint32_t index = 0;  ///< Its index in the directory's table of that kind of thing.
  std::uint64_t bytes = 0;
  bool is_streamed = false;
  bool is_on_gpu = false;
};

const char* name_of(Content::Kind kind);

/// All that a level can have in memory with one source at a place, or with no source, less what
/// loads on demand. The largest comes first.
std::vector<Content> contents_at(const detail::Directory& directory, detail::GroundAxes ground,
                                 const std::optional<detail::Point>& place);

/// The place as `[x, y, z]`.
std::string describe(const detail::Point& place);

}  // namespace worldbake::baker
