#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "worldbake/values/math.hpp"

// The values that cooked resources hold. New ones are only ever added at the end of an enum.
namespace worldbake {

enum class TextureFormat : std::uint8_t {
  rgba8,    ///< Four bytes a pixel.
  bc1,      ///< Eight bytes for each block of 4x4 pixels, which are opaque or wholly clear.
  bc3,      ///< Sixteen bytes for each such block, with smooth alpha.
  bc4,      ///< Eight bytes for each such block, with red only.
  bc5,      ///< Sixteen bytes for each such block, with red and green.
  bc7,      ///< Sixteen bytes for each such block, with all four channels.
  astc4x4,  ///< This and the next two have sixteen bytes for each block of that size.
  astc6x6,
  astc8x8,
  r8,
  rg8,
  r16,  ///< This and the next have unsigned channels of two bytes.
  rgba16,
};

enum class IndexFormat : std::uint8_t { u16, u32 };

enum class SoundFormat : std::uint8_t {
  pcm16,   ///< Signed samples, with the channels interleaved.
  wav,     ///< A whole WAV file.
  vorbis,  ///< A whole Ogg Vorbis file.
  flac,    ///< A whole FLAC file.
  mp3,     ///< This and the rest are whole files too.
  ogg_flac,
  opus,
  aiff,
};

enum class LoopDirection : std::uint32_t { forward, back_and_forth, backward };

/// Some frames of a sound that are to be repeated.
struct SoundLoop {
  std::uint64_t start = 0;
  std::uint64_t end = 0;         ///< The frame after the loop's last. It is past `start`.
  std::uint32_t play_count = 0;  ///< Zero means for ever.
  LoopDirection direction = LoopDirection::forward;

  bool operator==(const SoundLoop&) const = default;
};

/// A box along a mesh's own axes. All zero if there is nothing in it.
struct MeshBounds {
  Vec3 min;
  Vec3 max;

  bool operator==(const MeshBounds&) const = default;
};

/// The numbers of four joints that move a vertex.
using VertexJoints = std::array<std::uint16_t, 4>;

/// The attributes of a mesh that has `quantize: true`. Each is a vertex format of every GPU.
using QuantizedPosition = std::array<std::uint16_t, 4>;  ///< Steps on a grid. The fourth is zero.
using QuantizedDirection = std::array<std::int8_t, 4>;   ///< Signed and normalised: 127 is one.
using QuantizedUv = std::array<std::uint16_t, 2>;        ///< Steps on a grid.
using QuantizedWeights = std::array<std::uint8_t, 4>;    ///< Normalised: 255 is one.

/// A position is `origin + step * steps`. The step is the same on each axis, so a grid can be made
/// part of a model's matrix without bending its normals.
struct PositionGrid {
  Vec3 origin;
  float step = 1;

  constexpr Vec3 at(QuantizedPosition steps) const {
    const auto along = [&](std::size_t axis) { return step * static_cast<float>(steps[axis]); };
    return {origin.x + along(0), origin.y + along(1), origin.z + along(2)};
  }
};

/// Likewise for a set of UVs.
struct UvGrid {
  Vec2 origin;
  Vec2 step{1, 1};

  constexpr Vec2 at(QuantizedUv steps) const {
    return {origin.x + step.x * static_cast<float>(steps[0]),
            origin.y + step.y * static_cast<float>(steps[1])};
  }
};

struct MeshGrids {
  PositionGrid positions;
  UvGrid uvs;
  UvGrid second_uvs;
};

enum class AlphaMode : std::uint8_t {
  opaque,  ///< Alpha is ignored.
  mask,    ///< A pixel is drawn only if its alpha reaches the material's cutoff.
  blend,
};

/// How a texture is to be read.
struct Sampler {
  enum class Wrap : std::uint8_t { repeat, clamp, mirror };
  enum class Filter : std::uint8_t { linear, nearest };
  enum class MipFilter : std::uint8_t { linear, nearest, none };

  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  Filter magnify = Filter::linear;
  Filter minify = Filter::linear;
  MipFilter between_mips = MipFilter::linear;

  bool operator==(const Sampler&) const = default;
};

/// A texture is read at `uv.x * u + uv.y * v + offset`, for a vertex's `uv`.
struct UvTransform {
  Vec2 u{1, 0};
  Vec2 v{0, 1};
  Vec2 offset;

  bool operator==(const UvTransform&) const = default;
};

/// Where a node of a skeleton stands, relative to its parent.
struct NodePose {
  Vec3 translation;
  Quat rotation;
  Vec3 scale{1, 1, 1};

  bool operator==(const NodePose&) const = default;
};

/// An affine transform as four columns, which is the order that OpenGL takes.
struct Mat4 {
  Vec4 x{1, 0, 0, 0};
  Vec4 y{0, 1, 0, 0};
  Vec4 z{0, 0, 1, 0};
  Vec4 origin{0, 0, 0, 1};

  bool operator==(const Mat4&) const = default;
};

/// What a track of an animation sets.
enum class TrackProperty : std::uint8_t {
  translation,
  rotation,
  scale,
  weights,  ///< The weights of the morph targets of a node's mesh.
  other,    ///< Something that is not of a node, such as a material's colour.
};

enum class Interpolation : std::uint8_t { linear, step, cubic_spline };

}  // namespace worldbake
