// stb_image is not used here, because it goes wrong on colour maps that start past zero, drops the
// alpha of 16-bit pixels, and does not look at what a file says about its fourth channel.

#include <algorithm>
#include <optional>

#include "baker/cooking/common/byte_reader.hpp"
#include "baker/cooking/texture/image_formats.hpp"

namespace worldbake::baker {
namespace {

constexpr std::string_view tga_noun = "TGA image";

enum class TgaKind : std::uint8_t { mapped = 1, true_color, gray };

struct TgaHeader {
  TgaKind kind = TgaKind::true_color;
  bool has_runs = false;
  std::uint16_t first_entry = 0;
  std::uint16_t entry_count = 0;
  std::uint8_t entry_bits = 0;
  std::uint16_t width = 0;
  std::uint16_t height = 0;
  std::uint8_t pixel_bits = 0;
  std::uint8_t descriptor = 0;

  std::size_t pixel_size() const { return (pixel_bits + 7U) / 8; }
  unsigned color_bits() const { return kind == TgaKind::mapped ? entry_bits : pixel_bits; }
};

/// What the fourth channel holds. The numbers are those of the extension area.
enum class TgaAlpha : std::uint8_t { nothing, junk, data, straight, premultiplied };

TgaHeader read_tga_header(ByteReader& reader) {
  TgaHeader header;
  const auto id_size = reader.take<std::uint8_t>();
  const bool has_map = reader.take<std::uint8_t>() != 0;
  const auto type = reader.take<std::uint8_t>();
  header.kind = static_cast<TgaKind>(type % 8);
  header.has_runs = type > 8;
  header.first_entry = reader.take<std::uint16_t>();
  header.entry_count = reader.take<std::uint16_t>();
  header.entry_count = has_map ? header.entry_count : 0;
  header.entry_bits = reader.take<std::uint8_t>();
  reader.take_bytes(4);  // Where on a screen the image was.
  header.width = reader.take<std::uint16_t>();
  header.height = reader.take<std::uint16_t>();
  header.pixel_bits = reader.take<std::uint8_t>();
  header.descriptor = reader.take<std::uint8_t>();
  reader.take_bytes(id_size);
  if (header.color_bits() == 0 || header.color_bits() > 32) {
    reader.refuse("its header is not valid");
  }
  return header;
}

Color tga_color(std::uint64_t value, unsigned bits, bool is_gray) {
  const auto byte = [&](unsigned shift) { return static_cast<std::uint8_t>(value >> shift); };
  const auto five = [&](unsigned shift) {
    return static_cast<std::uint8_t>((value >> shift & 31U) * 255 / 31);
  };
  const std::uint8_t opaque = 255;
  if (bits <= 8 || (is_gray && bits == 16)) {
    return {byte(0), byte(0), byte(0), bits == 16 ? byte(8) : opaque};
  }
  if (bits <= 16) {
    return {five(10), five(5), five(0), bits == 16 && value < 0x8000 ? std::uint8_t{0} : opaque};
  }
  return {byte(16), byte(8), byte(0), bits == 32 ? byte(24) : opaque};
}

void read_tga_pixels(const TgaHeader& header, ByteReader& reader, Image& image) {
  std::vector<Color> map(header.entry_count);
  for (Color& entry : map) {
    entry = tga_color(reader.take_number(std::min((header.entry_bits + 7U) / 8, 4U)),
                      header.entry_bits, false);
  }
  const auto take_pixel = [&] {
    const std::uint64_t value = reader.take_number(header.pixel_size());
    if (header.kind != TgaKind::mapped) {
      return tga_color(value, header.pixel_bits, header.kind == TgaKind::gray);
    }
    if (value - header.first_entry >= map.size()) {
      reader.refuse("a pixel is not in its colour map");
    }
    return map[value - header.first_entry];
  };
  for (std::span<Color> rest = image.pixels; !rest.empty();) {
    const unsigned packet = header.has_runs ? reader.take<std::uint8_t>() : 0x7FU;
    const std::span<Color> run = rest.first(std::min<std::size_t>(packet % 128 + 1, rest.size()));
    if (packet >= 128) {
      std::ranges::fill(run, take_pixel());
    } else {
      std::ranges::generate(run, take_pixel);
    }
    rest = rest.subspan(run.size());
  }
}

void turn_upright(const TgaHeader& header, Image& image) {
  const bool runs_up = (header.descriptor & 0x20U) == 0;
  const bool runs_left = (header.descriptor & 0x10U) != 0;
  if (runs_up) {
    std::ranges::reverse(image.pixels);
  }
  for (auto row = image.pixels.begin(); runs_up != runs_left && row != image.pixels.end();
       row += image.width) {
    std::reverse(row, row + image.width);
  }
}

/// What the extension area of a TGA 2.0 file says, if there is one.
std::optional<TgaAlpha> stated_alpha(std::string_view file) {
  using namespace std::string_view_literals;
  constexpr std::size_t footer_size = 26;
  constexpr std::size_t place_in_area = 494;
  if (file.size() < footer_size || !file.ends_with("TRUEVISION-XFILE.\0"sv)) {
    return std::nullopt;
  }
  const std::uint64_t area =
      ByteReader(file.substr(file.size() - footer_size), tga_noun).take<std::uint32_t>();
  if (area == 0 || area + place_in_area >= file.size() - footer_size) {
    return std::nullopt;
  }
  const auto alpha = static_cast<TgaAlpha>(file[area + place_in_area]);
  return alpha <= TgaAlpha::premultiplied ? std::optional(alpha) : std::nullopt;
}

// Many programs leave the count of alpha bits wrong for 16-bit pixels and for colour maps. There,
// only an image that would be wholly clear is taken to have no alpha.
TgaAlpha implied_alpha(const TgaHeader& header, Image& image) {
  const auto all_are = [&](std::uint8_t alpha) {
    return std::ranges::all_of(image.pixels, [&](Color pixel) { return pixel.a == alpha; });
  };
  const bool is_declared = header.descriptor % 16 != 0;
  const bool is_one_bit = header.color_bits() == 16 && header.kind != TgaKind::gray;
  if (all_are(0) && (!is_declared || is_one_bit)) {
    return TgaAlpha::nothing;
  }
  if (is_declared || all_are(255) || (header.kind == TgaKind::mapped && !is_one_bit)) {
    return TgaAlpha::straight;
  }
  warn(image.warnings, Warning::ignored_data,
       "the fourth channel is ignored, since the file says that it has no alpha; to keep it, save "
       "the image as a PNG");
  return TgaAlpha::nothing;
}

void apply_alpha(TgaAlpha alpha, Image& image) {
  for (Color& pixel : image.pixels) {
    if (alpha < TgaAlpha::straight) {
      pixel.a = 255;
    } else if (alpha == TgaAlpha::premultiplied && pixel.a != 0) {
      for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
        *channel =
            static_cast<std::uint8_t>(std::min((*channel * 255 + pixel.a / 2) / pixel.a, 255));
      }
    }
  }
}

}  // namespace

// A TGA file has no signature, but few other files have such values in their first bytes.
bool is_tga(std::string_view file) {
  using namespace std::string_view_literals;
  const auto is_one_of = [&](std::size_t offset, std::string_view values) {
    return values.find(file[offset]) != std::string_view::npos;
  };
  return file.size() >= 18 && is_one_of(1, "\0\1"sv) && is_one_of(2, "\1\2\3\x09\x0A\x0B") &&
         is_one_of(16, "\x08\x0F\x10\x18\x20");
}

Image decode_tga(std::string_view file, MemoryLease& memory) {
  ByteReader reader(file, tga_noun);
  const TgaHeader header = read_tga_header(reader);
  Image image = make_image(header.width, header.height, file,
                           header.has_runs ? file.size() * 128 / (1 + header.pixel_size())
                                           : file.size() / header.pixel_size(),
                           memory);
  read_tga_pixels(header, reader, image);
  turn_upright(header, image);
  const std::optional<TgaAlpha> stated = stated_alpha(file);
  apply_alpha(stated ? *stated : implied_alpha(header, image), image);
  return image;
}

}  // namespace worldbake::baker
