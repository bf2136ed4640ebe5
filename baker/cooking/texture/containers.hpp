#pragma once

// KTX2 and DDS files hold a texture as a GPU takes it. Everything here throws Uncookable.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "baker/cooking/texture/image.hpp"
#include "formats/resources/texture_records.hpp"

namespace worldbake::baker {

struct GpuTexture {
  detail::TextureHeader header;  ///< Its `is_srgb` is not set.
  std::optional<bool> is_srgb;   ///< An older DDS file does not say.
  std::string mips{};            ///< The largest comes first.

  bool has_blocks() const { return header.format_row().block_side > 1; }
};

/// Gives nothing for a file that is neither KTX2 nor DDS.
std::optional<GpuTexture> read_gpu_texture(std::string_view file, MemoryLease& memory);

/// The largest mip of a texture that has no blocks.
Image image_of(const GpuTexture& texture, MemoryLease& memory);

/// How a file stores the pixels of one of our formats.
struct StoredFormat {
  TextureFormat format = TextureFormat::rgba8;
  std::optional<bool> is_srgb{};
  /// If this is not zero, a pixel has so many bytes, and `masks` pick its channels from them.
  std::uint32_t pixel_bytes = 0;
  std::array<std::uint32_t, 4> masks{};

  /// The bytes that the file needs for one mip.
  std::uint64_t size_of(const detail::TextureHeader& header, unsigned mip) const;

  void append_mip(std::string_view stored, std::string& mips) const;
};

/// Starts a texture for the reader of a container, and checks its size against the limits.
GpuTexture make_gpu_texture(const StoredFormat& stored, std::uint32_t width, std::uint32_t height,
                            std::uint32_t mip_count);

GpuTexture read_dds(std::string_view file, MemoryLease& memory);
GpuTexture read_ktx2(std::string_view file, MemoryLease& memory);

}  // namespace worldbake::baker
