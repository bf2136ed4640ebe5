#include "baker/cooking/texture/containers.hpp"

#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image_formats.hpp"

namespace worldbake::baker {

std::optional<GpuTexture> read_gpu_texture(std::string_view file, MemoryLease& memory) {
  if (file.starts_with("DDS ")) {
    return read_dds(file, memory);
  }
  if (file.starts_with("\xABKTX 20\xBB\r\n\x1A\n")) {
    return read_ktx2(file, memory);
  }
  return std::nullopt;
}

Image image_of(const GpuTexture& texture, MemoryLease& memory) {
  const detail::TextureHeader& header = texture.header;
  Image image = make_image(header.width, header.height, texture.mips, texture.mips.size(), memory);
  const bool is_deep =
      header.format == TextureFormat::r16 || header.format == TextureFormat::rgba16;
  const std::size_t channel_count = header.format_row().block_bytes / (is_deep ? 2 : 1);
  image.is_gray = channel_count == 1;
  const auto unpack = [&](auto& pixels, auto full) {
    for (std::size_t index = 0; index < pixels.size(); ++index) {
      std::array<decltype(full), 4> channels{0, 0, 0, full};
      std::memcpy(channels.data(), &texture.mips[index * channel_count * sizeof(full)],
                  channel_count * sizeof(full));
      pixels[index] = {channels[0], channels[image.is_gray ? 0 : 1],
                       channels[image.is_gray ? 0 : 2], channels[3]};
    }
  };
  if (is_deep) {
    unpack(make_deep(image, memory), std::uint16_t{65'535});
    image.round_deep_pixels();
  } else {
    unpack(image.pixels, std::uint8_t{255});
  }
  return image;
}

std::uint64_t StoredFormat::size_of(const detail::TextureHeader& header, unsigned mip) const {
  return pixel_bytes != 0 ? header.size_of(mip) / sizeof(Color) * pixel_bytes : header.size_of(mip);
}

void StoredFormat::append_mip(std::string_view stored, std::string& mips) const {
  if (pixel_bytes == 0) {
    mips += stored;
    return;
  }
  for (; !stored.empty(); stored.remove_prefix(pixel_bytes)) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, stored.data(), pixel_bytes);
    for (const std::uint32_t& mask : masks) {
      const std::uint64_t missing = &mask == &masks.back() ? 255 : 0;
      mips += static_cast<char>(mask != 0 ? ((pixel & mask) * std::uint64_t{255} + mask / 2) / mask
                                          : missing);
    }
  }
}

GpuTexture make_gpu_texture(const StoredFormat& stored, std::uint32_t width, std::uint32_t height,
                            std::uint32_t mip_count) {
  const std::string claimed = check_image_size(width, height);
  GpuTexture texture{{.format = stored.format, .width = width, .height = height}, stored.is_srgb};
  if (mip_count > texture.header.full_mip_count()) {
    throw Uncookable(fmt::format("it is damaged: it claims {} mips of {}", mip_count, claimed));
  }
  texture.header.mip_count = static_cast<std::uint8_t>(std::max(mip_count, 1U));
  check_resource_size(texture.header.total_size(), "it has " + claimed);
  return texture;
}

}  // namespace worldbake::baker
