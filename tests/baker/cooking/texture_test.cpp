#include <cmath>
#include <cstring>

#include <gmock/gmock.h>
#include <zlib.h>

#include "baker/cooking/common/uncookable.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"

namespace worldbake::test {
namespace {

using namespace std::string_literals;
using Pixels = std::vector<Color>;
using testing::HasSubstr;

Pixels pixels_of(const Mip& mip) {
  Pixels pixels(mip.bytes.size() / sizeof(Color));
  std::ranges::copy(mip.bytes, std::as_writable_bytes(std::span(pixels)).begin());
  return pixels;
}

Pixels cook(const std::string& file, std::string_view options = "", std::size_t mip = 0) {
  return pixels_of(Cooked("texture", "a.img", file, options).texture().mip(mip));
}

std::string complaint_about(const std::string& file) {
  return Cooked("texture", "art/a.img", file).complaint();
}

struct Error {
  int largest = 0;
  double root_mean_square = 0;
};

Error error_between(const Pixels& one, const Pixels& other) {
  const std::string left = bytes_of(one);
  const std::string right = bytes_of(other);
  EXPECT_EQ(left.size(), right.size());
  Error error;
  double sum = 0;
  for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
    const int gap =
        std::abs(static_cast<std::uint8_t>(left[index]) - static_cast<std::uint8_t>(right[index]));
    error.largest = std::max(error.largest, gap);
    sum += gap * gap;
  }
  error.root_mean_square = std::sqrt(sum / static_cast<double>(left.size()));
  return error;
}

/// One pixel of a BC1 or BC3 block, as a graphics card decodes it.
Color decode_pixel(const std::byte* block, TextureFormat format, unsigned pixel) {
  const bool is_bc3 = format == TextureFormat::bc3;
  const auto bits = detail::load<std::uint64_t>(block + (is_bc3 ? 8 : 0));
  const bool has_thirds = is_bc3 || (bits & 0xFFFFU) > (bits >> 16U & 0xFFFFU);
  const std::uint64_t choice = bits >> (32 + 2 * pixel) & 3U;
  if (!has_thirds && choice == 3) {
    return {0, 0, 0, 0};
  }
  const auto mix = [](double first, double second, double share) {
    return static_cast<std::uint8_t>(std::lround(first + (second - first) * share));
  };
  const auto channel = [&](unsigned shift, unsigned most) {
    const auto end = [&](unsigned start) {
      return 255.0 * static_cast<double>(bits >> (start + shift) & most) / most;
    };
    return mix(end(0), end(16), std::array{0.0, 1.0, has_thirds ? 1.0 / 3 : 0.5, 2.0 / 3}[choice]);
  };
  Color color{channel(11, 31), channel(5, 63), channel(0, 31)};
  if (is_bc3) {
    const auto alphas = detail::load<std::uint64_t>(block);
    const auto first = static_cast<double>(alphas & 255U);
    const auto second = static_cast<double>(alphas >> 8U & 255U);
    const std::uint64_t step = alphas >> (16 + 3 * pixel) & 7U;
    const auto share = static_cast<double>(step);
    color.a = mix(first, second, step < 2 ? share : (share - 1) / (first > second ? 7 : 5));
    if (first <= second && step >= 6) {
      color.a = step == 6 ? 0 : 255;
    }
  }
  return color;
}

Pixels decode_blocks(const Texture& texture, std::size_t number = 0) {
  const Mip mip = texture.mip(number);
  const std::size_t block_size = texture.format() == TextureFormat::bc1 ? 8 : 16;
  return paint(mip.width, mip.height,
               [&](std::uint32_t x, std::uint32_t y) {
                 return decode_pixel(&mip.bytes[y / 4 * mip.row_size + x / 4 * block_size],
                                     texture.format(), y % 4 * 4 + x % 4);
               })
      .pixels;
}

std::optional<std::string> why_image_is_unreadable(std::string_view file) {
  try {
    baker::MemoryLease memory;
    baker::decode_image(file, memory);
    return std::nullopt;
  } catch (const baker::Uncookable& failure) {
    return failure.what();
  }
}

TEST(Textures, AreRgba8FromTheTopRowByDefault) {
  const Image image = gradient(13, 7, true);
  Cooked cooked("texture", "a.png", png_of(image));
  const Texture texture = cooked.texture();
  EXPECT_EQ(texture.format(), TextureFormat::rgba8);
  EXPECT_EQ(texture.width(), 13U);
  EXPECT_EQ(texture.height(), 7U);
  EXPECT_TRUE(texture.is_srgb());
  EXPECT_FALSE(texture.is_premultiplied());
  EXPECT_EQ(texture.mip_count(), 1U);
  EXPECT_EQ(texture.mip(0).row_size, 52U);
  EXPECT_EQ(pixels_of(texture.mip(0)), image.pixels);
  EXPECT_TRUE(texture.mip(1).bytes.empty());
}

TEST(Textures, EveryLayoutOfPngIsRead) {
  const Image image = gradient(9, 9, true);
  EXPECT_EQ(cook(png_of({9, 9, 8, 6, true}, bytes_of(image.pixels))), image.pixels);
  EXPECT_EQ(cook(png_of({2, 1, 1, 0}, "\x80")), (Pixels{{255, 255, 255}, {0, 0, 0}}));
  EXPECT_EQ(cook(png_of({1, 1, 8, 4}, "\x10\x20")), (Pixels{{16, 16, 16, 32}}));
  EXPECT_EQ(cook(png_of({1, 1, 8, 2}, "\1\2\3")), (Pixels{{1, 2, 3}}));
  EXPECT_EQ(cook(png_of({1, 1, 16, 2}, "\xFF\xFF\x80\x80\0\0"s)), (Pixels{{255, 128, 0}}));
  const Pixels palette{{1, 2, 3, 4}, {5, 6, 7, 255}};
  EXPECT_EQ(cook(png_of({2, 1, 4, 3, false, palette}, "\x01")), palette);
}

TEST(Textures, BmpAndTgaAreReadInEitherDirection) {
  const Image image = gradient(70, 5, true);
  const auto flipped = [&](bool across) {
    return paint(70, 5,
                 [&](std::uint32_t x, std::uint32_t y) {
                   return image.pixels[across ? y * 70 + 69 - x : (4 - y) * 70 + x];
                 })
        .pixels;
  };
  const std::string tga = tga_of(image);
  EXPECT_EQ(cook(bmp_of(image)), image.pixels);
  EXPECT_EQ(cook(patched(bmp_of(image), 22, -5)), flipped(false));
  EXPECT_EQ(cook(tga), image.pixels);
  EXPECT_EQ(cook(patched(tga, 17, '\x28')), flipped(false));
  EXPECT_EQ(cook(patched(tga, 17, '\x18')), flipped(true));
  const std::string plain_header = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\0"s;
  EXPECT_EQ(cook(plain_header + "\1\2\3\4\5\6"), (Pixels{{3, 2, 1}, {6, 5, 4}}));
}

TEST(Textures, ABmpMayHaveAShortPaletteOrAGapBeforeItsPixels) {
  const auto bmp = [](const std::string& header, const std::string& table, const std::string& row) {
    const auto offset = static_cast<int>(14 + header.size() + table.size());
    return "BM" + bytes_of(std::array{0, 0, offset}) + header + table + row;
  };
  const auto header = [](int bits, int compression = 0) {
    return bytes_of(std::array{40, 2, 1, bits << 16 | 1, compression, 0, 0, 0, 0, 0});
  };
  const Pixels expected{{3, 2, 1}, {0, 0, 0}};
  EXPECT_EQ(cook(bmp(header(8), "\1\2\3\0"s, "\0\x63\0\0"s)), expected);
  EXPECT_EQ(cook(bmp(header(24), "a gap", "\1\2\3\0\0\0\0\0"s)), expected);
  EXPECT_EQ(
      cook(bmp(header(32, 3), bytes_of(std::array{0xFF, 0xFF00, 0xFF0000}), "\3\2\1\0\0\0\0\0"s)),
      expected);
  const std::string old_header = bytes_of(std::array{12, 1 << 16 | 2, 1 << 16 | 1});
  EXPECT_EQ(cook(bmp(old_header, "\0\0\0\1\2\3"s, "\x80\0\0\0"s)), expected);
}

TEST(Textures, EveryKindOfJpegIsRead) {
  const Image image = gradient(100, 60, false);
  for (const JpegKind kind : {JpegKind::baseline, JpegKind::progressive, JpegKind::cmyk}) {
    EXPECT_LE(error_between(cook(jpeg_of(image, kind)), image.pixels).largest, 6);
  }
  const Image gray = paint(8, 8, [](auto /*x*/, auto /*y*/) { return Color{90, 90, 90}; });
  EXPECT_EQ(cook(jpeg_of(gray, JpegKind::gray)), gray.pixels);
}

TEST(Mipmaps, HalveDownToOnePixel) {
  Cooked cooked("texture", "a.png", png_of(gradient(13, 3, true)), "mipmaps: true");
  const Texture texture = cooked.texture();
  std::vector<std::array<std::size_t, 3>> sizes;
  for (std::size_t index = 0; index < texture.mip_count(); ++index) {
    const Mip mip = texture.mip(index);
    sizes.push_back({mip.width, mip.height, mip.bytes.size()});
  }
  EXPECT_EQ(sizes, (decltype(sizes){{13, 3, 156}, {6, 1, 24}, {3, 1, 12}, {1, 1, 4}}));
}

TEST(Mipmaps, MixLightUnlessTheDataIsLinear) {
  const std::string file = png_of(Image{2, 1, {{0, 0, 0}, {255, 255, 255}}});
  EXPECT_EQ(cook(file, "mipmaps: true", 1), (Pixels{{188, 188, 188}}));
  EXPECT_EQ(cook(file, "mipmaps: true, srgb: false", 1), (Pixels{{128, 128, 128}}));
}

TEST(Mipmaps, KeepEveryFlatColour) {
  const auto ramp = [](std::uint32_t side) {
    return paint(256 * side, side, [=](std::uint32_t x, std::uint32_t /*y*/) {
      const auto value = static_cast<std::uint8_t>(x / side);
      return Color{value, value, value, value};
    });
  };
  for (const char* options : {"mipmaps: true", "mipmaps: true, srgb: false"}) {
    EXPECT_EQ(cook(png_of(ramp(4)), options, 2), ramp(1).pixels);
  }
}

TEST(Mipmaps, CountEveryPixelOfAnOddSize) {
  const Image image = paint(5, 5, [](std::uint32_t x, std::uint32_t y) {
    return x == 4 && y == 4 ? Color{250, 0, 0} : Color{0, 0, 0};
  });
  EXPECT_EQ(cook(png_of(image), "mipmaps: true, srgb: false", 2), (Pixels{{10, 0, 0}}));
}

TEST(Mipmaps, AreNotTintedByClearPixels) {
  const std::string file = png_of(Image{2, 1, {{255, 0, 0, 255}, {0, 255, 0, 0}}});
  EXPECT_EQ(cook(file, "mipmaps: true", 1), (Pixels{{255, 0, 0, 128}}));
  EXPECT_EQ(cook(file, "mipmaps: true, premultiply: true", 1), (Pixels{{188, 0, 0, 128}}));
}

TEST(Textures, ArePremultipliedInLinearLight) {
  const std::string file =
      png_of(Image{3, 1, {{255, 100, 0, 128}, {9, 99, 199, 255}, {9, 9, 9, 0}}});
  EXPECT_EQ(cook(file, "premultiply: true"),
            (Pixels{{188, 72, 0, 128}, {9, 99, 199, 255}, {0, 0, 0, 0}}));
  EXPECT_EQ(cook(file, "premultiply: true, srgb: false")[0], (Color{128, 50, 0, 128}));
}

TEST(BlockCompression, HasABoundedErrorInEveryMip) {
  for (const bool is_bc3 : {false, true}) {
    const std::string file = png_of(gradient(250, 130, is_bc3));
    Cooked cooked("texture", "a.png", file,
                  is_bc3 ? "format: bc3, mipmaps: on" : "format: BC1, mipmaps: on");
    const Texture texture = cooked.texture();
    EXPECT_EQ(texture.mip(0).bytes.size(), 63U * 33 * (is_bc3 ? 16 : 8));
    EXPECT_EQ(texture.mip(7).bytes.size(), is_bc3 ? 16U : 8U);
    // Rounding each pixel to 5:6:5 bits would alone give a typical error of 1.8.
    // Each halving doubles the slope, which is what a block's line of colours cannot follow.
    for (const auto& [mip, largest, typical] :
         {std::tuple{0U, 8, 1.8}, {1, 10, 2.5}, {7, 2, 1.0}}) {
      const Error error =
          error_between(decode_blocks(texture, mip), cook(file, "mipmaps: on", mip));
      EXPECT_LE(error.largest, largest) << mip;
      EXPECT_LE(error.root_mean_square, typical) << mip;
    }
  }
}

TEST(BlockCompression, Bc1CutsOutWhatIsLessThanHalfOpaque) {
  Image image = gradient(128, 128, false);
  Pixels expected = image.pixels;
  for (std::size_t index = 0; index < expected.size(); ++index) {
    const bool is_clear = index % 7 == 0 || index < 512;
    image.pixels[index] = is_clear ? Color{255, 0, 255, 127} : image.pixels[index];
    expected[index] = is_clear ? Color{0, 0, 0, 0} : expected[index];
  }
  Cooked cooked("texture", "a.png", png_of(image), "format: bc1");
  EXPECT_LE(error_between(decode_blocks(cooked.texture()), expected).largest, 10);
}

TEST(DamagedImages, AreRefusedAtEveryLength) {
  const Image image = gradient(40, 3, true);
  for (const std::string& file :
       {png_of(image), jpeg_of(image, JpegKind::baseline), jpeg_of(image, JpegKind::progressive),
        bmp_of(image), tga_of(image)}) {
    EXPECT_EQ(why_image_is_unreadable(file), std::nullopt);
    for (std::size_t size = 0; size < file.size(); ++size) {
      ASSERT_NE(why_image_is_unreadable(file.substr(0, size)), std::nullopt)
          << size << " of " << file.size();
    }
  }
}

TEST(DamagedImages, APngWithAnyByteChangedThatMattersIsRefused) {
  const std::string file = png_of(gradient(8, 8, true));
  const std::size_t gamma = file.find("gAMA");
  for (std::size_t index = 0; index < file.size(); ++index) {
    const std::string changed = patched(file, index, static_cast<char>(file[index] ^ 4));
    const bool is_ignored = index >= gamma && index < gamma + 12;
    EXPECT_EQ(why_image_is_unreadable(changed) == std::nullopt, is_ignored) << index;
  }
}

TEST(DamagedImages, GetAMessageThatNamesTheFileAndTheCause) {
  EXPECT_EQ(
      complaint_about(png_of(gradient(8, 8, true)).substr(0, 70)),
      "world.yaml:3:3: error: cannot cook the texture 'art/a.img': it is a damaged PNG image: "
      "it ends early");
  EXPECT_THAT(complaint_about(""), HasSubstr("the file is empty"));
  EXPECT_THAT(complaint_about("GIF89a and so on"),
              HasSubstr("it is a GIF image, but has to be a PNG"));
  EXPECT_THAT(complaint_about("version https://git-lfs.github.com/spec/v1\n"),
              HasSubstr("git lfs pull"));
  EXPECT_THAT(complaint_about(patched(bmp_of(gradient(4, 4, true)), 30, 1)),
              HasSubstr("a damaged BMP image: its header is not valid"));
}

TEST(DamagedImages, ATinyFileMayNotClaimAHugeSize) {
  const Image image = gradient(4, 4, true);
  const auto big_endian = [](std::uint32_t value) { return __builtin_bswap32(value); };
  const auto png_claiming = [&](std::uint32_t side) {
    const std::string file =
        patched(png_of(image), 16, std::array{big_endian(side), big_endian(side)});
    const uLong checksum = crc32(0, reinterpret_cast<const Bytef*>(&file[12]), 17);
    return patched(file, 29, big_endian(static_cast<std::uint32_t>(checksum)));
  };
  const std::string jpeg = jpeg_of(image, JpegKind::baseline);
  for (const std::string& file :
       {png_claiming(16000), patched(jpeg, jpeg.find("\xFF\xC0") + 5, big_endian(16000 * 0x10001U)),
        patched(bmp_of(image), 18, std::array{16000, 16000}),
        patched(tga_of(image), 12, 16000 * 0x10001U)}) {
    EXPECT_THAT(complaint_about(file), HasSubstr("it claims 16000x16000 pixels, but has only"));
  }
  EXPECT_THAT(complaint_about(png_claiming(20000)), HasSubstr("past the limit of 1 GiB"));
  EXPECT_THAT(complaint_about(png_claiming(0x7FFF'FFFF)), HasSubstr("past the limit of 65,536"));
}

}  // namespace
}  // namespace worldbake::test
