// The rarer kinds of image file, put together byte by byte.
#include <gmock/gmock.h>
#include <zlib.h>

#include "baker/cooking/common/uncookable.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"

namespace worldbake::test {
namespace {

using namespace std::string_literals;
using Colors = std::vector<Color>;
using testing::HasSubstr;

constexpr Color red{255, 0, 0, 255};
constexpr Color blue{0, 0, 255, 255};
constexpr Color clear{0, 0, 0, 0};

Image decoded(const std::string& file) {
  baker::MemoryLease memory;
  return baker::decode_image(file, memory);
}

void expect_refusal_when_cut(const std::string& file, std::size_t needed) {
  for (std::size_t size = 0; size < needed; ++size) {
    EXPECT_THROW(decoded(file.substr(0, size)), baker::Uncookable) << size;
  }
}

std::string words(const std::vector<std::uint16_t>& values) {
  return bytes_of(values);
}

TEST(ImageKinds, APngMayHaveABadChecksumInAChunkThatDoesNotMatter) {
  const Image image = gradient(4, 4, true);
  const std::string profile = "\0\0\0\4iCCPjunk\1\2\3\4"s;
  EXPECT_EQ(decoded(png_of(image).insert(33, profile)).pixels, image.pixels);
}

TEST(ImageKinds, ABmpMayHaveRuns) {
  const auto bmp = [](int bits, int coding, const std::string& runs) {
    return "BM" + bytes_of(std::array{0, 0, 62, 40, 4, 2, bits << 16 | 1, coding, 0, 0, 0, 2, 0}) +
           "\0\0\xFF\0\xFF\0\0\0"s + runs;
  };
  // The bottom row is spelt out. The top one jumps over a pixel, and ends early.
  const Colors expected{red, blue, blue, red, blue, red, blue, blue};
  const std::string file = bmp(8, 1, "\0\4\1\0\1\1\0\0\0\2\1\0\2\1\0\1"s);
  EXPECT_EQ(decoded(file).pixels, expected);
  EXPECT_EQ(decoded(bmp(4, 2, "\0\4\x10\x11\0\0\0\2\1\0\2\x11\0\1"s)).pixels, expected);
  expect_refusal_when_cut(file, file.size());
}

TEST(ImageKinds, ATgaColourMapMayStartPastZero) {
  const std::string file = "\0\1\1\5\0\2\0\x18\0\0\0\0\2\0\1\0\x08\0\0\0\xFF\xFF\0\0\6\5"s;
  EXPECT_EQ(decoded(file).pixels, (Colors{blue, red}));
  expect_refusal_when_cut(file, file.size());
}

TEST(ImageKinds, ATgaHasAlphaOnlyIfItSaysSo) {
  const auto tga = [](char bits, char alpha_bits, const std::string& pixels) {
    return "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0"s + bits + alpha_bits + pixels;
  };
  EXPECT_EQ(decoded(tga(16, 1, "\0\xFC\0\0"s)).pixels, (Colors{red, clear}));
  EXPECT_EQ(decoded(tga(32, 8, "\0\0\xFF\xFF\0\0\0\0"s)).pixels, (Colors{red, clear}));
  EXPECT_EQ(decoded(tga(32, 0, "\0\0\xFF\0\xFF\0\0\0"s)).pixels, (Colors{red, blue}));
}

/// An Aseprite file of 3 by 1 pixels.
class Aseprite {
 public:
  static constexpr std::uint16_t hidden = 0;

  void add_layer(std::uint16_t flags = 1, std::uint16_t type = 0, std::uint16_t depth = 0,
                 std::uint16_t mode = 0, std::uint16_t opacity = 255) {
    add_chunk(0x2004, words({flags, type, depth, 0, 0, mode, opacity, 0, 0}));
    ++layers_;
  }

  /// Gives the last layer a row of pixels.
  void add_cel(std::int16_t x, const std::string& pixels, std::uint16_t width) {
    std::string packed(compressBound(pixels.size()), '\0');
    uLongf size = packed.size();
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(pixels.data()), pixels.size());
    add_chunk(0x2005, bytes_of(static_cast<std::uint16_t>(layers_ - 1)) + bytes_of(x) +
                          "\0\0\xFF\2\0\0\0\0\0\0\0\0"s + words({width, 1}) +
                          packed.substr(0, size));
  }

  void add_cel(std::int16_t x, const Colors& row) {
    add_cel(x, bytes_of(row), static_cast<std::uint16_t>(row.size()));
  }

  void add_chunk(std::uint16_t type, const std::string& content) {
    chunks_ += size_of(content, 6) + bytes_of(type) + content;
    ++count_;
  }

  std::string file(std::uint16_t bits = 32, std::uint16_t frames = 1) const {
    const std::string frame = size_of(chunks_, 16) + words({0xF1FA, count_, 0, 0, 0, 0}) + chunks_;
    std::string header = size_of(frame, 128) + words({0xA5E0, frames, 3, 1, bits, 1});
    header.resize(128);
    return header + frame;
  }

 private:
  static std::string size_of(const std::string& bytes, std::size_t more) {
    return bytes_of(static_cast<std::uint32_t>(bytes.size() + more));
  }

  std::string chunks_;
  std::uint16_t count_ = 0;
  int layers_ = 0;
};

TEST(AsepriteImages, AreTheirVisibleLayersFlattened) {
  Aseprite image;
  image.add_layer();
  image.add_cel(-1, {blue, red, {200, 100, 50, 255}});
  image.add_layer(1, 0, 0, 1);  // It multiplies.
  image.add_cel(1, {{255, 0, 255, 255}});
  image.add_layer(1, 0, 0, 0, 51);
  image.add_cel(2, {blue, blue});
  image.add_layer(Aseprite::hidden, 1);
  image.add_layer(1, 0, 1);
  image.add_cel(0, {blue, blue, blue});
  const std::string file = image.file();
  EXPECT_EQ(decoded(file).pixels, (Colors{red, {200, 0, 50, 255}, {0, 0, 255, 51}}));
  EXPECT_THAT(Cooked("texture", "a.ase", image.file(32, 4)).complaint(),
              HasSubstr("only the first of its 4 frames"));
  expect_refusal_when_cut(file, file.size());
}

TEST(AsepriteImages, MayBeIndexedOrGrey) {
  Aseprite indexed;
  indexed.add_chunk(0x2019, bytes_of(std::array{3, 1, 2, 0, 0}) + words({0}) + bytes_of(red) +
                                words({0}) + bytes_of(blue));
  indexed.add_layer();
  indexed.add_cel(0, "\2\0\1"s, 3);
  EXPECT_EQ(decoded(indexed.file(8)).pixels, (Colors{blue, clear, red}));
  Aseprite grey;
  grey.add_layer();
  grey.add_cel(1, "\x40\x80", 1);
  EXPECT_EQ(decoded(grey.file(16)).pixels, (Colors{clear, {64, 64, 64, 128}, clear}));
}

TEST(AsepriteImages, PastTheirLimitsAreRefused) {
  Aseprite deep;
  deep.add_layer(1, 1, 64);
  EXPECT_THAT(Cooked("texture", "a.ase", deep.file()).complaint(), HasSubstr("limit of 64"));
  Aseprite wide;
  wide.add_layer();
  wide.add_cel(0, "tiny", 60'000);
  EXPECT_THAT(Cooked("texture", "a.ase", wide.file()).complaint(), HasSubstr("claims 60,000"));
}

}  // namespace
}  // namespace worldbake::test
