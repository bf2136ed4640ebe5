// tests/system/gpu has a graphics driver decode every format.
#include <cmath>

#include <gmock/gmock.h>
#include <webp/encode.h>
#include <zstd.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/containers.hpp"
#include "formats/hashing/hash.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"
#include "tests/support/gltf_builder.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

std::string mip_of(const Texture& texture, std::size_t number = 0) {
  return std::string(detail::text_of(texture.mip(number).bytes));
}

TEST(TextureFormats, KeepTheChannelsAndBitsThatTheyHave) {
  const std::string deep = png_of({2, 1, 16, 0}, "\x12\x34\xFF\x01");
  const std::string wide = png_of({1, 1, 16, 2}, "\1\2\3\4\5\6");
  const std::string plain = png_of(Image{1, 1, {{1, 2, 3, 4}}});
  for (const auto& [file, options, format, bytes] :
       std::vector<std::tuple<std::string, const char*, TextureFormat, const char*>>{
           {deep, "srgb: false", TextureFormat::r16, "\x34\x12\x01\xFF"},
           {wide, "srgb: false", TextureFormat::rgba16, "\2\1\4\3\6\5\xFF\xFF"},
           {wide, "", TextureFormat::rgba8, "\1\3\5\xFF"},
           {plain, "format: r8", TextureFormat::r8, "\1"},
           {plain, "format: rg8", TextureFormat::rg8, "\1\2"},
           {plain, "format: r16", TextureFormat::r16, "\1\1"}}) {
    Cooked cooked("texture", "a.png", file, options);
    const Texture texture = cooked.texture();
    EXPECT_EQ(texture.format(), format) << options;
    EXPECT_EQ(texture.is_srgb(), format == TextureFormat::rgba8) << options;
    EXPECT_EQ(mip_of(texture), bytes) << options;
  }
}

// These tests are built by both GCC and Clang.
TEST(TextureFormats, Bc7HasTheSameBytesWithAnyCompiler) {
  const std::string file = png_of(paint(24, 24, [](std::uint32_t x, std::uint32_t y) {
    return std::bit_cast<Color>((x / 3 * 7 + y / 2) * 0x9E37'79B1U | (y < 12 ? 0xFF00'0000 : 0));
  }));
  Cooked cooked("texture", "a.png", file, "format: bc7, mipmaps: true");
  EXPECT_EQ(detail::hash(cooked.resource(ResourceKind::texture).bytes), 0x9087F9A40198DD99U);
}

TEST(TextureSizes, AreFittedToAMaximumWithTheirShape) {
  const std::string file = png_of(gradient(100, 30, true));
  for (const auto& [options, width, height] :
       {std::tuple{"max_size: 50", 50U, 15U}, {"max_size: 1", 1, 1}, {"max_size: 512", 100, 30}}) {
    Cooked cooked("texture", "a.png", file, options);
    const Mip mip = cooked.texture().mip(0);
    EXPECT_EQ(std::pair(mip.width, mip.height), std::pair(width, height));
  }
  EXPECT_THAT(Cooked("texture", "a.png", file, "max_size: 0").complaint(), HasSubstr("max_size"));
}

TEST(NormalMaps, KeepTheirLengthInMips) {
  const std::string file = png_of(Image{2, 1, {{255, 128, 128}, {128, 128, 255}}});
  Cooked cooked("texture", "a.png", file, "normal_map: true, mipmaps: true");
  const Texture texture = cooked.texture();
  EXPECT_FALSE(texture.is_srgb());
  EXPECT_EQ(mip_of(texture, 1), bytes_of(Color{218, 128, 218}));
}

TEST(CutOuts, OfAMaskedMaterialKeepTheirCoverageInMips) {
  const Image leaves = paint(128, 128, [](std::uint32_t x, std::uint32_t y) {
    return Color{0, 200, 0, static_cast<std::uint8_t>(detail::hash(bytes_of(x << 8U | y)))};
  });
  const auto coverage = [](const Texture& texture, std::size_t mip) {
    const std::string bytes = mip_of(texture, mip);
    double drawn = 0;
    for (std::size_t alpha = 3; alpha < bytes.size(); alpha += 4) {
      drawn += static_cast<std::uint8_t>(bytes[alpha]) >= 0.75 * 255 ? 4 : 0;
    }
    return drawn / static_cast<double>(bytes.size());
  };
  Gltf gltf(R"({"materials": [{"alphaMode": "MASK", "alphaCutoff": 0.75,
                               "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]})");
  gltf.texture(png_of(leaves));
  Cooked masked("material", "a.glb", gltf.glb());
  const Texture texture =
      masked.texture_of(masked.view<Material>(ResourceKind::material), Material::base_color);
  for (std::size_t mip = 0; mip < 6; ++mip) {
    EXPECT_NEAR(coverage(texture, mip), 0.25, 0.02) << mip;
  }
  EXPECT_EQ(coverage(Cooked("texture", "a.png", png_of(leaves), "mipmaps: on").texture(), 3), 0);
}

const std::string large_mip(64, 'L');
const std::string small_mip(16, 's');

/// 8x8 pixels in BC3, with two mips.
std::string dds_file() {
  std::array<std::uint32_t, 32> words{0x2053'4444, 124, 0, 8, 8, 0, 0, 2};
  words[19] = 32;
  words[20] = 4;
  return patched(bytes_of(words), 84, std::array{'D', 'X', 'T', '5'}) + large_mip + small_mip;
}

/// 8x8 pixels in linear BC7, with two mips.
std::string ktx2_file(bool is_compressed) {
  const auto stored = [&](const std::string& mip) {
    std::string bytes(ZSTD_compressBound(mip.size()), '\0');
    bytes.resize(ZSTD_compress(bytes.data(), bytes.size(), mip.data(), mip.size(), 3));
    return is_compressed ? bytes : mip;
  };
  const std::array<std::uint32_t, 17> header{145, 1, 8, 8, 0, 0, 1, 2, is_compressed ? 2U : 0U};
  const std::uint64_t small = stored(small_mip).size();
  const std::array<std::uint64_t, 6> index{128 + small, stored(large_mip).size(), 64, 128, small,
                                           16};
  return "\xABKTX 20\xBB\r\n\x1A\n" + bytes_of(header) + bytes_of(index) + stored(small_mip) +
         stored(large_mip);
}

TEST(TextureContainers, PassThroughWithTheirBlocksAndMips) {
  for (const auto& [file, format] : {std::pair{dds_file(), TextureFormat::bc3},
                                     {ktx2_file(false), TextureFormat::bc7},
                                     {ktx2_file(true), TextureFormat::bc7}}) {
    Cooked cooked("texture", "a.img", file);
    const Texture texture = cooked.texture();
    EXPECT_EQ(texture.format(), format);
    EXPECT_EQ(texture.is_srgb(), format == TextureFormat::bc3);
    EXPECT_EQ(mip_of(texture, 0), large_mip);
    EXPECT_EQ(mip_of(texture, 1), small_mip);
    EXPECT_EQ(mip_of(Cooked("texture", "a.img", file, "max_size: 4").texture()), small_mip);
    EXPECT_THAT(Cooked("texture", "a.img", file, "format: bc1").complaint(),
                HasSubstr("so 'format' is not applied"));
  }
}

TEST(TextureContainers, ThatAreDamagedOrUnusableAreRefused) {
  for (const std::string& file : {dds_file(), ktx2_file(false), ktx2_file(true)}) {
    for (std::size_t size = 12; size < file.size(); ++size) {
      baker::MemoryLease memory;
      EXPECT_THROW(baker::read_gpu_texture(file.substr(0, size), memory), baker::Uncookable)
          << size;
    }
  }
  for (const auto& [file, text] :
       {std::pair{patched(dds_file(), 112, 0x200), "a cube map"},
        {patched(dds_file(), 87, '3'), "in the format 'DXT3'"},
        {patched(dds_file(), 28, 9), "it claims 9 mips"},
        {patched(dds_file(), 12, 70'000), "past the limit of 65,536"},
        {patched(ktx2_file(false), 12, 0), "Basis Universal"},
        {patched(ktx2_file(true), 20, std::array{16'000, 16'000}), "it claims 16000x16000"}}) {
    EXPECT_THAT(Cooked("texture", "a.img", file).complaint(), HasSubstr(text));
  }
}

TEST(WebpImages, AreReadOrElseRefused) {
  const Image image = gradient(13, 7, true);
  std::uint8_t* encoded = nullptr;
  const std::size_t size = WebPEncodeLosslessRGBA(
      reinterpret_cast<const std::uint8_t*>(image.pixels.data()), 13, 7, 52, &encoded);
  const std::string file(reinterpret_cast<char*>(encoded), size);
  WebPFree(encoded);
  EXPECT_EQ(mip_of(Cooked("texture", "a.webp", file).texture()), bytes_of(image.pixels));
  for (std::size_t kept = 12; kept + 2 < size; kept += 9) {
    EXPECT_THAT(Cooked("texture", "a.webp", file.substr(0, kept)).complaint(),
                HasSubstr("damaged WebP"));
  }
}

}  // namespace
}  // namespace worldbake::test
