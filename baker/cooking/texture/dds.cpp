#include <algorithm>

#include <fmt/ranges.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/containers.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

struct DdsHeader {
  std::uint32_t magic, size, flags, height, width, pitch, depth, mip_count, reserved[11];
  std::uint32_t format_size, format_flags;
  std::array<char, 4> code;
  std::uint32_t pixel_bits;
  std::array<std::uint32_t, 4> masks;
  std::uint32_t surface_flags, cube_and_volume_flags, unused[3];
};

/// This follows the header if its code is `DX10`.
struct DxgiHeader {
  std::uint32_t format, dimension, flags, array_size, alpha_mode;
};

static_assert(sizeof(DdsHeader) == 128);

constexpr std::array<std::uint32_t, 4> bgra_masks{0xFF'0000, 0xFF00, 0xFF, 0xFF00'0000};
constexpr std::array<std::uint32_t, 4> bgrx_masks{0xFF'0000, 0xFF00, 0xFF, 0};

struct DxgiRow {
  std::uint32_t typeless, linear, srgb;
  StoredFormat stored;
};

constexpr DxgiRow dxgi_formats[] = {{27, 28, 29, {TextureFormat::rgba8}},
                                    {90, 87, 91, {TextureFormat::rgba8, {}, 4, bgra_masks}},
                                    {92, 88, 93, {TextureFormat::rgba8, {}, 4, bgrx_masks}},
                                    {70, 71, 72, {TextureFormat::bc1}},
                                    {76, 77, 78, {TextureFormat::bc3}},
                                    {79, 80, 80, {TextureFormat::bc4}},
                                    {82, 83, 83, {TextureFormat::bc5}},
                                    {97, 98, 99, {TextureFormat::bc7}},
                                    {133, 134, 135, {TextureFormat::astc4x4}},
                                    {149, 150, 151, {TextureFormat::astc6x6}},
                                    {161, 162, 163, {TextureFormat::astc8x8}},
                                    {60, 61, 61, {TextureFormat::r8}},
                                    {48, 49, 49, {TextureFormat::rg8}},
                                    {53, 56, 56, {TextureFormat::r16}},
                                    {9, 11, 11, {TextureFormat::rgba16}}};

constexpr std::pair<std::string_view, TextureFormat> formats_by_code[] = {
    {"DXT1", TextureFormat::bc1}, {"DXT4", TextureFormat::bc3},
    {"DXT5", TextureFormat::bc3}, {"ATI1", TextureFormat::bc4},
    {"BC4U", TextureFormat::bc4}, {"ATI2", TextureFormat::bc5},
    {"BC5U", TextureFormat::bc5}, {{"\x24\0\0\0", 4}, TextureFormat::rgba16}};

[[noreturn]] void refuse_dds_format(std::string_view format) {
  throw Uncookable(fmt::format("it is a DDS texture in {}, which has to be one of {}", format,
                               fmt::join(detail::texture_format_names, ", ")));
}

StoredFormat format_of(const DxgiHeader& header) {
  for (const auto& [typeless, linear, srgb, stored] : dxgi_formats) {
    if (header.format == typeless || header.format == linear || header.format == srgb) {
      StoredFormat found = stored;
      found.is_srgb =
          header.format != typeless ? std::optional(header.format != linear) : std::nullopt;
      return found;
    }
  }
  refuse_dds_format(fmt::format("the DXGI format {}", header.format));
}

StoredFormat format_of(const DdsHeader& header, std::string_view code) {
  constexpr std::uint32_t has_alpha = 0x1;
  constexpr std::uint32_t has_colors = 0x40;
  constexpr std::uint32_t has_luminance = 0x2'0000;
  for (const auto& [known, format] : formats_by_code) {
    if (code == known) {
      return {format};
    }
  }
  const auto [red, green, blue, alpha] = header.masks;
  const bool is_gray = (header.format_flags & has_luminance) != 0;
  if (!code.empty() || (header.format_flags & (has_colors | has_luminance)) == 0 ||
      header.pixel_bits % 8 != 0 || header.pixel_bits == 0 || header.pixel_bits > 32) {
    refuse_dds_format(code.empty() ? "a rare format" : "the format " + quote(valid_utf8(code)));
  }
  if (header.pixel_bits == 16 && red == 0xFFFF) {
    return {TextureFormat::r16};
  }
  return {TextureFormat::rgba8,
          {},
          header.pixel_bits / 8,
          {red, is_gray ? red : green, is_gray ? red : blue,
           (header.format_flags & has_alpha) != 0 ? alpha : 0}};
}

template <class Header>
Header take_header(std::string_view& rest) {
  if (rest.size() < sizeof(Header)) {
    throw Uncookable("it is a damaged DDS texture: it ends early");
  }
  return detail::load<Header>(
      detail::bytes_of(std::exchange(rest, rest.substr(sizeof(Header)))).data());
}

}  // namespace

GpuTexture read_dds(std::string_view file, MemoryLease& memory) {
  constexpr std::uint32_t has_code = 0x4;
  constexpr std::uint32_t is_cube_or_volume = 0x20'0200;
  constexpr std::uint32_t is_dxgi_cube = 0x4;
  constexpr std::uint32_t dxgi_volume = 4;
  constexpr std::uint32_t dxgi_premultiplied = 2;
  std::string_view rest = file;
  const auto header = take_header<DdsHeader>(rest);
  const std::string_view code(header.code.data(), (header.format_flags & has_code) != 0 ? 4 : 0);
  const DxgiHeader dxgi = code == "DX10" ? take_header<DxgiHeader>(rest) : DxgiHeader{};
  if ((header.cube_and_volume_flags & is_cube_or_volume) != 0 || (dxgi.flags & is_dxgi_cube) != 0 ||
      dxgi.array_size > 1 || dxgi.dimension == dxgi_volume) {
    throw Uncookable("it is a cube map, an array or a volume, but has to be one flat texture");
  }
  const StoredFormat stored = code == "DX10" ? format_of(dxgi) : format_of(header, code);
  GpuTexture texture = make_gpu_texture(stored, header.width, header.height, header.mip_count);
  texture.header.is_premultiplied =
      code == "DXT4" || dxgi.alpha_mode % 8 == dxgi_premultiplied ? 1 : 0;
  for (unsigned mip = 0; mip < texture.header.mip_count; ++mip) {
    const std::uint64_t size = stored.size_of(texture.header, mip);
    if (size > rest.size()) {
      refuse_claim(file, fmt::format("{}x{} pixels", header.width, header.height));
    }
    memory.add(3 * texture.header.size_of(mip));
    stored.append_mip(rest.substr(0, size), texture.mips);
    rest.remove_prefix(size);
  }
  return texture;
}

}  // namespace worldbake::baker
