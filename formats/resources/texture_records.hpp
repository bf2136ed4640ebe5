#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "formats/schema/kinds.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

/// A texture format stores square blocks of pixels. In an uncompressed one, a block is one pixel.
struct TextureFormatRow {
  TextureFormat format;
  std::string_view name;
  std::uint32_t block_side;
  std::uint32_t block_bytes;
  bool can_be_srgb;  ///< Graphics interfaces have an sRGB form of it.
};

inline constexpr TextureFormatRow texture_formats[] = {
    {TextureFormat::rgba8, "rgba8", 1, 4, true},
    {TextureFormat::bc1, "bc1", 4, 8, true},
    {TextureFormat::bc3, "bc3", 4, 16, true},
    {TextureFormat::bc4, "bc4", 4, 8, false},
    {TextureFormat::bc5, "bc5", 4, 16, false},
    {TextureFormat::bc7, "bc7", 4, 16, true},
    {TextureFormat::astc4x4, "astc4x4", 4, 16, true},
    {TextureFormat::astc6x6, "astc6x6", 6, 16, true},
    {TextureFormat::astc8x8, "astc8x8", 8, 16, true},
    {TextureFormat::r8, "r8", 1, 1, false},
    {TextureFormat::rg8, "rg8", 1, 2, false},
    {TextureFormat::r16, "r16", 1, 2, false},
    {TextureFormat::rgba16, "rgba16", 1, 8, false},
};

static_assert(is_in_enum_order(texture_formats, &TextureFormatRow::format));

inline constexpr auto texture_format_names = [] {
  std::array<std::string_view, std::size(texture_formats)> names;
  std::ranges::transform(texture_formats, names.begin(), &TextureFormatRow::name);
  return names;
}();

constexpr bool is_known(TextureFormat format) {
  return static_cast<std::size_t>(format) < std::size(texture_formats);
}

constexpr const TextureFormatRow& row_of(TextureFormat format) {
  return texture_formats[static_cast<std::size_t>(format)];
}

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

  const TextureFormatRow& format_row() const { return row_of(format); }

  std::uint32_t blocks_for(std::uint32_t pixels) const {
    return (pixels + format_row().block_side - 1) / format_row().block_side;
  }

  /// The bytes in one row of blocks.
  std::uint32_t row_size_of(unsigned mip) const {
    return blocks_for(width_of(mip)) * format_row().block_bytes;
  }

  std::uint64_t size_of(unsigned mip) const {
    return std::uint64_t{blocks_for(height_of(mip))} * row_size_of(mip);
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
