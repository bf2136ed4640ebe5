#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "baker/cooking/texture/image.hpp"

// Makes the images and sounds that tests cook.
namespace worldbake::test {

using baker::Image;

Image paint(std::uint32_t width, std::uint32_t height,
            const std::function<Color(std::uint32_t x, std::uint32_t y)>& color_at);

/// Smooth in every channel, with no symmetry.
Image gradient(std::uint32_t width, std::uint32_t height, bool has_alpha);

struct PngLayout {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  int bit_depth = 8;
  int color_type = 6;
  bool is_interlaced = false;
  std::vector<Color> palette{};
};

/// `rows` are packed as the layout says.
std::string png_of(const PngLayout& layout, std::string rows);
std::string png_of(const Image& image);

enum class JpegKind { baseline, progressive, gray, cmyk };

std::string jpeg_of(const Image& image, JpegKind kind);
std::string bmp_of(const Image& image);

/// With runs.
std::string tga_of(const Image& image);

/// A tone in each channel, the first at 200 Hz and each later one 200 Hz higher, at 8,000 Hz.
std::vector<std::int16_t> tones(int frames, int channels);

/// `format` is one of libsndfile's.
std::string sound_file_of(const std::vector<std::int16_t>& samples, int channels, int format);

}  // namespace worldbake::test
