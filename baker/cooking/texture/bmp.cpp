// Reads the bitmaps of Windows and of OS/2. stb_image is not used here, because it refuses
// run-length encoding, wide channels and half of the kinds of header.

#include <algorithm>
#include <bit>
#include <limits>

#include "baker/cooking/common/byte_reader.hpp"
#include "baker/cooking/common/srgb.hpp"
#include "baker/cooking/texture/image_formats.hpp"

namespace worldbake::baker {
namespace {

constexpr std::string_view bmp_noun = "BMP image";

enum class BmpCoding : std::uint32_t { plain, runs_8, runs_4, masks, jpeg, png, alpha_masks };

struct BmpHeader {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  bool runs_up = true;
  std::uint16_t bits = 0;
  BmpCoding coding = BmpCoding::plain;
  bool has_runs = false;
  std::array<std::uint32_t, 4> masks{};
  std::array<Color, 256> palette{};
};

void read_masks(std::uint32_t header_size, ByteReader fields, ByteReader& after,
                BmpHeader& header) {
  constexpr std::uint32_t size_with_masks = 52;
  if (header.coding == BmpCoding::plain) {
    header.masks = header.bits == 16 ? std::array{0x7C00U, 0x3E0U, 0x1FU, 0U}
                                     : std::array{0xFF'0000U, 0xFF00U, 0xFFU, 0xFF00'0000U};
    header.masks[3] = header.bits == 32 ? header.masks[3] : 0;
    return;
  }
  // The masks are in a long header, and follow a short one.
  const bool has_alpha = header_size > size_with_masks || header.coding == BmpCoding::alpha_masks;
  for (std::size_t channel = 0; channel < (has_alpha ? 4U : 3U); ++channel) {
    header.masks[channel] = (header_size >= size_with_masks ? fields : after).take<std::uint32_t>();
  }
}

/// `reader` has the bytes from the header's size up to the pixels.
BmpHeader read_bmp_header(ByteReader reader) {
  constexpr std::uint32_t oldest_size = 12;  // The kinds of header are told apart by their sizes.
  const auto size = reader.take<std::uint32_t>();
  std::string padded(reader.take_bytes(std::max(size, oldest_size) - sizeof(size)));
  padded.resize(52);  // OS/2 leaves out any fields at the end that are zero.
  ByteReader fields(padded, bmp_noun);

  BmpHeader header;
  const bool is_oldest = size == oldest_size;
  header.width = is_oldest ? fields.take<std::uint16_t>() : fields.take<std::uint32_t>();
  const std::int64_t height =
      is_oldest ? fields.take<std::uint16_t>() : fields.take<std::int32_t>();
  header.height = static_cast<std::uint32_t>(std::abs(height));
  header.runs_up = height > 0;
  fields.take_bytes(2);
  header.bits = fields.take<std::uint16_t>();
  header.coding = fields.take<BmpCoding>();
  fields.take_bytes(20);

  // OS/2 has other meanings for two of the codings.
  if (header.coding == BmpCoding::masks && header.bits == 1) {
    throw Uncookable("it is a BMP image in the coding of fax machines; save it as a PNG");
  }
  header.has_runs = (header.coding == BmpCoding::runs_8 && header.bits == 8) ||
                    (header.coding == BmpCoding::runs_4 && header.bits == 4) ||
                    (header.coding == BmpCoding::jpeg && header.bits == 24 && size == 64);
  if (header.coding == BmpCoding::plain || header.coding == BmpCoding::masks ||
      header.coding == BmpCoding::alpha_masks) {
    read_masks(size, fields, reader, header);
  }
  const std::size_t entry_size = is_oldest ? 3 : 4;
  for (Color& entry : header.palette) {
    const std::uint64_t value =
        reader.rest().size() >= entry_size ? reader.take_number(entry_size) : 0;
    entry = {static_cast<std::uint8_t>(value >> 16U), static_cast<std::uint8_t>(value >> 8U),
             static_cast<std::uint8_t>(value), 255};
  }
  return header;
}

/// A narrow channel has its bits repeated, and a wide one is rounded.
std::uint8_t channel_of(std::uint64_t pixel, std::uint32_t mask, std::uint8_t missing) {
  if (mask == 0) {
    return missing;
  }
  const std::uint64_t most = mask >> std::countr_zero(mask);
  const std::uint64_t value = (pixel & mask) >> std::countr_zero(mask);
  const auto width = static_cast<unsigned>(std::bit_width(most));
  if (width > 8) {
    return static_cast<std::uint8_t>((value * 255 + most / 2) / most);
  }
  std::uint64_t repeated = value << (8 - width);
  for (unsigned filled = width; filled < 8; filled *= 2) {
    repeated |= repeated >> filled;
  }
  return static_cast<std::uint8_t>(repeated);
}

/// A pixel of 64 bits is linear light, in signed numbers in which 8,192 is one.
Color wide_color(std::uint64_t pixel) {
  const auto share = [&](unsigned shift) {
    return std::clamp(static_cast<float>(static_cast<std::int16_t>(pixel >> shift)) / 8192, 0.0F,
                      1.0F);
  };
  return {srgb_byte_of(share(32)), srgb_byte_of(share(16)), srgb_byte_of(share(0)),
          static_cast<std::uint8_t>(std::lround(share(48) * 255))};
}

Color bmp_color(const BmpHeader& header, std::uint64_t pixel) {
  if (header.bits <= 8) {
    return header.palette[pixel];
  }
  if (header.bits == 64) {
    return wide_color(pixel);
  }
  const auto [red, green, blue, alpha] =
      header.bits == 24 ? std::array{0xFF'0000U, 0xFF00U, 0xFFU, 0U} : header.masks;
  return {channel_of(pixel, red, 0), channel_of(pixel, green, 0), channel_of(pixel, blue, 0),
          channel_of(pixel, alpha, 255)};
}

/// The pixel at a place in some packed bytes. Narrow pixels start from a byte's highest bits.
Color bmp_pixel(const BmpHeader& header, std::string_view bytes, std::size_t place) {
  const std::size_t bit = place * header.bits;
  const std::uint64_t value =
      ByteReader(bytes.substr(bit / 8), bmp_noun).take_number((header.bits + 7U) / 8);
  return bmp_color(header, header.bits < 8
                               ? value >> (8 - header.bits - bit % 8) & ((1U << header.bits) - 1)
                               : value);
}

std::span<Color> stored_row(const BmpHeader& header, std::size_t row, Image& image) {
  return std::span(image.pixels)
      .subspan((header.runs_up ? image.height - 1 - row : row) * image.width, image.width);
}

void read_rows(const BmpHeader& header, ByteReader reader, Image& image) {
  const std::size_t size = (std::size_t{image.width} * header.bits + 7) / 8;
  for (std::size_t row = 0; row < image.height; ++row) {
    reader.take_bytes(row > 0 ? (4 - size % 4) % 4 : 0);
    const std::string_view bytes = reader.take_bytes(size);
    std::size_t place = 0;
    std::ranges::generate(stored_row(header, row, image),
                          [&] { return bmp_pixel(header, bytes, place++); });
  }
  // The fourth byte of a plain pixel is only padding, unless some program has put alpha in it.
  if (header.coding == BmpCoding::plain &&
      std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.a == 0; })) {
    std::ranges::for_each(image.pixels, [](Color& pixel) { pixel.a = 255; });
  }
}

// A pixel that the runs pass over has the palette's first colour.
void read_runs(const BmpHeader& header, ByteReader reader, Image& image) {
  enum Escape { end_of_row, end_of_image, jump };
  std::ranges::fill(image.pixels, header.palette[0]);
  std::size_t x = 0;
  std::size_t y = 0;
  const auto put = [&](std::string_view bytes, std::size_t count, std::size_t period) {
    for (std::size_t place = 0; place < count && x < image.width; ++place) {
      stored_row(header, y, image)[x++] = bmp_pixel(header, bytes, place % period);
    }
  };
  while (y < image.height && (y + 1 < image.height || x < image.width)) {
    if (const auto count = reader.take<std::uint8_t>(); count != 0) {
      put(reader.take_bytes((header.bits + 7U) / 8), count, header.bits == 4 ? 2 : 1);
    } else if (const auto escape = reader.take<std::uint8_t>(); escape == end_of_row) {
      x = 0;
      ++y;
    } else if (escape == end_of_image) {
      return;
    } else if (escape == jump) {
      x += reader.take<std::uint8_t>();
      y += reader.take<std::uint8_t>();
    } else {
      put(reader.take_bytes((std::size_t{escape} * header.bits + 15) / 16 * 2), escape, escape);
    }
  }
}

}  // namespace

Image decode_bmp(std::string_view file, MemoryLease& memory) {
  constexpr std::uint64_t most_pixels_in_run_byte = 255 * 128;
  ByteReader reader(file, bmp_noun);
  reader.take_bytes(file.starts_with("BA") ? 24 : 10);  // Of OS/2's array, the first is read.
  const std::uint64_t offset = reader.take<std::uint32_t>();
  const BmpHeader header = read_bmp_header(reader.take_part(
      offset - std::min<std::uint64_t>(offset, file.size() - reader.rest().size())));
  if (!header.has_runs && (header.coding == BmpCoding::png || header.coding == BmpCoding::jpeg)) {
    return (header.coding == BmpCoding::png ? decode_png : decode_jpeg)(reader.rest(), memory);
  }
  const bool is_plain = header.coding == BmpCoding::plain && header.bits <= 64 &&
                        (std::has_single_bit(header.bits) || header.bits == 24);
  const bool is_masked =
      (header.coding == BmpCoding::masks || header.coding == BmpCoding::alpha_masks) &&
      (header.bits == 16 || header.bits == 24 || header.bits == 32);
  if (!is_plain && !is_masked && !header.has_runs) {
    reader.refuse("its header is not valid");
  }
  Image image = make_image(
      header.width, header.height, file,
      header.has_runs ? file.size() * most_pixels_in_run_byte : file.size() * 8 / header.bits,
      memory);
  (header.has_runs ? read_runs : read_rows)(header, reader, image);
  return image;
}

}  // namespace worldbake::baker
