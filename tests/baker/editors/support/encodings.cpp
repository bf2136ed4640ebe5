#include "tests/baker/editors/support/encodings.hpp"

#include <cstdint>
#include <random>
#include <stdexcept>

#include <png.h>
#include <zlib.h>
#include <zstd.h>

namespace worldbake::test {

std::string compressed(std::string bytes, std::string_view method) {
  std::string packed(2 * bytes.size() + 128, '\0');
  if (method == "zstd") {
    packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  } else if (!method.empty()) {
    z_stream stream{};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + (method == "gzip" ? 16 : 0), 8, 0);
    stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
  }
  return method.empty() ? bytes : packed;
}

std::string patterned_png(int width, int height) {
  std::mt19937 random(static_cast<unsigned>(width * 1000 + height));
  const auto channel = [&] { return static_cast<std::uint8_t>(random()); };
  std::vector<Color> pixels(static_cast<std::size_t>(width * height));
  for (Color& pixel : pixels) {
    pixel =
        random() % 11 == 0 ? Color{255, 0, 255, 255} : Color{channel(), channel(), channel(), 255};
    pixel.a = random() % 7 == 0 ? 0 : 255;
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width);
  image.height = static_cast<png_uint_32>(height);
  image.format = PNG_FORMAT_RGBA;
  std::string file(pixels.size() * 8 + 1024, '\0');
  png_alloc_size_t size = file.size();
  png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, nullptr);
  return file.substr(0, size);
}

Picture decode_png(std::string_view file) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) {
    throw std::runtime_error(image.message);
  }
  image.format = PNG_FORMAT_RGBA;
  Picture picture{static_cast<int>(image.width), static_cast<int>(image.height),
                  std::vector<Color>(std::size_t{image.width} * image.height)};
  png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr);
  return picture;
}

}  // namespace worldbake::test
