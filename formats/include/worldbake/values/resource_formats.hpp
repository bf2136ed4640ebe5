#pragma once

#include <cstdint>

#include "worldbake/values/math.hpp"

// New formats are only ever added at the end.
namespace worldbake {

enum class TextureFormat : std::uint8_t {
  rgba8,  ///< Four bytes a pixel.
  bc1,    ///< Eight bytes for each block of 4x4 pixels, which are opaque or wholly clear.
  bc3,    ///< Sixteen bytes for each such block, with smooth alpha.
};

enum class IndexFormat : std::uint8_t { u16, u32 };

enum class SoundFormat : std::uint8_t {
  pcm16,   ///< Signed samples, with the channels interleaved.
  wav,     ///< A whole WAV file.
  vorbis,  ///< A whole Ogg Vorbis file.
  flac,    ///< A whole FLAC file.
};

/// A box along a mesh's own axes. All zero if there is nothing in it.
struct MeshBounds {
  Vec3 min;
  Vec3 max;

  bool operator==(const MeshBounds&) const = default;
};

}  // namespace worldbake
