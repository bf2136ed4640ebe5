#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

inline constexpr std::array<std::string_view, 3> texture_format_names{"rgba8", "bc1", "bc3"};
inline constexpr std::uint32_t longest_texture_side = 65'536;

/// Starts a cooked texture. Its mips follow with no gaps, the largest first.
struct TextureHeader {
  std::array<char, 4> tag{'W', 'B', 'T', 'X'};
  TextureFormat format = TextureFormat::rgba8;
  std::uint8_t mip_count = 1;
  std::uint8_t is_srgb = 0;
  std::uint8_t is_premultiplied = 0;
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  std::uint32_t width_of(unsigned mip) const { return std::max(width >> mip, 1U); }
  std::uint32_t height_of(unsigned mip) const { return std::max(height >> mip, 1U); }

  /// How many mips it takes to reach one pixel.
  std::uint8_t full_mip_count() const {
    return static_cast<std::uint8_t>(std::bit_width(std::max(width, height)));
  }

  /// The bytes in a row of pixels, or of blocks.
  std::uint32_t row_size_of(unsigned mip) const {
    const std::uint32_t block_size = format == TextureFormat::bc1 ? 8 : 16;
    return format == TextureFormat::rgba8 ? width_of(mip) * 4
                                          : (width_of(mip) + 3) / 4 * block_size;
  }

  std::uint64_t size_of(unsigned mip) const {
    const std::uint64_t rows =
        format == TextureFormat::rgba8 ? height_of(mip) : (height_of(mip) + 3) / 4;
    return rows * row_size_of(mip);
  }

  std::uint64_t offset_of(unsigned mip) const {
    std::uint64_t offset = sizeof(TextureHeader);
    for (unsigned larger = 0; larger < mip; ++larger) {
      offset += size_of(larger);
    }
    return offset;
  }

  std::uint64_t total_size() const { return offset_of(mip_count); }
};

static_assert(sizeof(TextureHeader) == 16);

}  // namespace worldbake::detail
