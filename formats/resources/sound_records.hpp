#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

inline constexpr std::array<std::string_view, 4> sound_format_names{"pcm16", "wav", "vorbis",
                                                                    "flac"};

/// Starts a cooked sound. Its samples, or its file, follow.
struct alignas(8) SoundHeader {
  std::array<char, 4> tag{'W', 'B', 'S', 'N'};
  SoundFormat format = SoundFormat::pcm16;
  std::uint8_t reserved[3] = {};
  std::uint32_t sample_rate = 0;
  std::uint32_t channel_count = 0;
  std::uint64_t frame_count = 0;
  std::uint64_t data_size = 0;
};

static_assert(sizeof(SoundHeader) == 32);

}  // namespace worldbake::detail
