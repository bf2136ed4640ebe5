#include "tests/baker/cooking/media.hpp"

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <numbers>
#include <stdexcept>

#include <jpeglib.h>
#include <png.h>
#include <sndfile.h>
#include <stb_image_write.h>

#include "tests/baker/cooking/cooked.hpp"

namespace worldbake::test {
namespace {

void append_to(void* text, void* bytes, int size) {
  static_cast<std::string*>(text)->append(static_cast<char*>(bytes),
                                          static_cast<std::size_t>(size));
}

template <class Write>
std::string written_by(Write write, const Image& image) {
  std::string file;
  write(append_to, &file, static_cast<int>(image.width), static_cast<int>(image.height), 4,
        image.pixels.data());
  return file;
}

}  // namespace

Image paint(std::uint32_t width, std::uint32_t height,
            const std::function<Color(std::uint32_t x, std::uint32_t y)>& color_at) {
  Image image{width, height, {}};
  for (std::uint32_t index = 0; index < width * height; ++index) {
    image.pixels.push_back(color_at(index % width, index / width));
  }
  return image;
}

Image gradient(std::uint32_t width, std::uint32_t height, bool has_alpha) {
  return paint(width, height, [&](std::uint32_t x, std::uint32_t y) {
    const auto byte = [](std::uint32_t value) { return static_cast<std::uint8_t>(value); };
    return Color{byte(x * 255 / width), byte(y * 255 / height), byte(200 - x * 100 / width),
                 byte(has_alpha ? 255 - (x + y) * 255 / (width + height) : 255)};
  });
}

std::string png_of(const PngLayout& layout, std::string rows) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &file,
      [](png_structp self, png_bytep bytes, std::size_t size) {
        append_to(png_get_io_ptr(self), bytes, static_cast<int>(size));
      },
      [](png_structp /*self*/) {});
  png_set_IHDR(png, info, layout.width, layout.height, layout.bit_depth, layout.color_type,
               layout.is_interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  png_set_gAMA(png, info, 1.0);  // A decoder that obeyed this would change the pixels.
  std::vector<png_color> colors;
  std::vector<png_byte> alphas;
  for (const Color color : layout.palette) {
    colors.push_back({color.r, color.g, color.b});
    alphas.push_back(color.a);
  }
  if (!colors.empty()) {
    png_set_PLTE(png, info, colors.data(), static_cast<int>(colors.size()));
    png_set_tRNS(png, info, alphas.data(), static_cast<int>(alphas.size()), nullptr);
  }
  std::vector<png_bytep> starts;
  for (std::size_t start = 0; start < rows.size(); start += rows.size() / layout.height) {
    starts.push_back(reinterpret_cast<png_bytep>(&rows[start]));
  }
  png_set_rows(png, info, starts.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

std::string png_of(const Image& image) {
  return png_of({image.width, image.height}, bytes_of(image.pixels));
}

std::string jpeg_of(const Image& image, JpegKind kind) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  jpeg.image_width = image.width;
  jpeg.image_height = image.height;
  jpeg.input_components = 4;
  // Opaque pixels are also inverted inks, with no black.
  jpeg.in_color_space = kind == JpegKind::cmyk ? JCS_CMYK : JCS_EXT_RGBA;
  jpeg_set_defaults(&jpeg);
  jpeg_set_quality(&jpeg, 98, TRUE);
  if (kind == JpegKind::progressive) {
    jpeg_simple_progression(&jpeg);
  } else if (kind == JpegKind::gray) {
    jpeg_set_colorspace(&jpeg, JCS_GRAYSCALE);
  }
  jpeg_start_compress(&jpeg, TRUE);
  std::vector<Color> pixels = image.pixels;
  for (std::size_t start = 0; start < pixels.size(); start += image.width) {
    auto* row = reinterpret_cast<JSAMPROW>(&pixels[start]);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::string file(reinterpret_cast<char*>(bytes), size);
  std::free(bytes);
  return file;
}

std::string bmp_of(const Image& image) {
  return written_by(stbi_write_bmp_to_func, image);
}

std::string tga_of(const Image& image) {
  return written_by(stbi_write_tga_to_func, image);
}

std::vector<std::int16_t> tones(int frames, int channels) {
  std::vector<std::int16_t> samples;
  for (int frame = 0; frame < frames; ++frame) {
    for (int channel = 0; channel < channels; ++channel) {
      const double turns = frame * (channel + 1) / 40.0;
      samples.push_back(static_cast<std::int16_t>(16000 * std::sin(2 * std::numbers::pi * turns)));
    }
  }
  return samples;
}

std::string sound_file_of(const std::vector<std::int16_t>& samples, int channels, int format) {
  const ScratchFolder folder;
  SF_INFO info{0, 8000, channels, format, 0, 0};
  SNDFILE* sound = sf_open((folder.path() / "sound").c_str(), SFM_WRITE, &info);
  if (sound == nullptr) {
    throw std::runtime_error(sf_strerror(nullptr));
  }
  sf_command(sound, SFC_SET_SCALE_INT_FLOAT_WRITE, nullptr, SF_TRUE);
  sf_write_short(sound, samples.data(), std::ssize(samples));
  sf_close(sound);
  return folder.read("sound");
}

}  // namespace worldbake::test
