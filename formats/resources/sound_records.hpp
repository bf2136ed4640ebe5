#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

inline constexpr std::array<std::string_view, 8> sound_format_names{
    "pcm16", "wav", "vorbis", "flac", "mp3", "ogg_flac", "opus", "aiff"};
inline constexpr std::array<std::string_view, 3> loop_direction_names{"forward", "back_and_forth",
                                                                      "backward"};

/// Starts a cooked sound. Its samples, or its file, follow. If it has loops, those come last.
struct alignas(8) SoundHeader {
  std::array<char, 4> tag{'W', 'B', 'S', 'N'};
  SoundFormat format = SoundFormat::pcm16;
  std::uint8_t speaker_bytes[3] = {};  ///< They are zero for the usual one or two speakers.
  std::uint32_t sample_rate = 0;
  std::uint32_t channel_count = 0;
  std::uint64_t frame_count = 0;
  std::uint64_t data_size = 0;

  std::uint64_t loops_offset() const { return sizeof(SoundHeader) + align_up(data_size, 8); }

  /// One channel is the centre, and two are left and right.
  std::uint32_t usual_speakers() const {
    constexpr std::uint32_t masks[] = {0, 0x4, 0x3};
    return channel_count <= 2 ? masks[channel_count] : 0;
  }

  std::uint32_t speakers() const {
    const std::uint32_t mask =
        speaker_bytes[0] + 256U * (speaker_bytes[1] + 256U * speaker_bytes[2]);
    return mask != 0 ? mask : usual_speakers();
  }

  void set_speakers(std::uint32_t mask) {
    mask = mask != usual_speakers() ? mask : 0;
    for (std::uint8_t& byte : speaker_bytes) {
      byte = static_cast<std::uint8_t>(mask);
      mask >>= 8U;
    }
  }
};

static_assert(sizeof(SoundHeader) == 32 && sizeof(SoundLoop) == 24);

}  // namespace worldbake::detail
