#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake {

namespace detail {
struct SoundHeader;
}

/// A view of a `sound` resource, cheap to copy. It lives as long as the resource is loaded.
class Sound {
 public:
  /// Takes what `World::resource` gives, and passes on its failure. Otherwise it checks the bytes,
  /// and fails with `wrong_type`, `newer_format` or `damaged`. An encoded file is not looked into.
  static Result<Sound> view(const Result<Resource>& resource);

  SoundFormat format() const;

  /// Frames a second. A frame is one sample for each channel. Neither of these is zero.
  std::uint32_t sample_rate() const;
  std::uint32_t channel_count() const;

  /// A bit for each channel's speaker, as in WAV's channel mask. The channels of `samples` are in
  /// the order of the bits. It is zero if a sound of more than two channels does not say.
  std::uint32_t speakers() const;

  std::uint64_t frame_count() const;
  double seconds() const;

  /// The loops that the source file marks. All lie within the sound.
  std::span<const SoundLoop> loops() const { return loops_; }

  /// Frame by frame. Empty unless the format is `pcm16`.
  std::span<const std::int16_t> samples() const;

  /// The samples, or the encoded file. These and `samples` are empty if the sound is read in
  /// pieces.
  std::span<const std::byte> bytes() const;

 private:
  Sound(const detail::SoundHeader& header, std::span<const SoundLoop> loops, bool has_data)
      : header_(&header), loops_(loops), has_data_(has_data) {}

  const detail::SoundHeader* header_;
  std::span<const SoundLoop> loops_;
  bool has_data_;
};

}  // namespace worldbake
