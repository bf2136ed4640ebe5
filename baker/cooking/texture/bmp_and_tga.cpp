#include <algorithm>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <stb_image.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image_formats.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

/// Feeds a file to stb_image, and notices a read past the end. stb_image would take the missing
/// bytes for zeros and say nothing.
class Feed {
 public:
  explicit Feed(std::string_view file) : rest_(file) {}

  bool was_overrun() const { return was_overrun_; }

  static int read(void* self, char* target, int size) {
    Feed& feed = *static_cast<Feed*>(self);
    // stb_image's first read fills its own buffer. Reads into that buffer ask for more than is
    // needed, and other reads do not.
    feed.buffer_ = feed.buffer_ != nullptr ? feed.buffer_ : target;
    const std::size_t count = feed.rest_.copy(target, static_cast<std::size_t>(size));
    feed.rest_.remove_prefix(count);
    feed.was_overrun_ |= static_cast<int>(count) < (target == feed.buffer_ ? 1 : size);
    return static_cast<int>(count);
  }

  static void skip(void* self, int size) {
    std::string_view& rest = static_cast<Feed*>(self)->rest_;
    rest.remove_prefix(std::min(static_cast<std::size_t>(size), rest.size()));
  }

  static int is_at_end(void* self) { return static_cast<Feed*>(self)->rest_.empty() ? 1 : 0; }

 private:
  std::string_view rest_;
  const char* buffer_ = nullptr;
  bool was_overrun_ = false;
};

/// What an image's header says. We read it ourselves because stb_image allocates before it looks at
/// the file's length.
struct Claim {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint64_t most_pixels = 0;
};

template <class T>
T number_at(std::string_view file, std::size_t offset) {
  return detail::load<T>(detail::bytes_of(file).data() + offset);
}

Claim claim_of_bmp(std::string_view file) {
  if (file.size() < 30) {
    throw Uncookable("it is a damaged BMP image: it ends early");
  }
  const auto most_pixels = [&](std::size_t bits_at) {
    return file.size() * 8 / std::max<std::uint16_t>(number_at<std::uint16_t>(file, bits_at), 1);
  };
  if (const bool is_old = number_at<std::uint32_t>(file, 14) == 12; is_old) {
    return {number_at<std::uint16_t>(file, 18), number_at<std::uint16_t>(file, 20),
            most_pixels(24)};
  }
  if (file.size() > 30 && (file[30] == 1 || file[30] == 2)) {
    throw Uncookable("it is a run-length encoded BMP image; save it uncompressed, or as a PNG");
  }
  // A negative height means that the rows run from the top.
  const std::int64_t height = number_at<std::int32_t>(file, 22);
  return {number_at<std::uint32_t>(file, 18), static_cast<std::uint32_t>(std::abs(height)),
          most_pixels(28)};
}

/// Rewrites a BMP file to have a whole palette, if it needs one, and nothing else before its
/// pixels. stb_image takes the colours past a short palette from its stack, and refuses any other
/// gap.
std::string tidied_bmp(std::string_view file) {
  constexpr std::size_t offset_at = 10;
  constexpr std::size_t header_at = 14;
  constexpr std::uint32_t core_header = 12;  // The kinds of header are told apart by their sizes.
  constexpr std::uint32_t info_header = 40;
  constexpr std::uint32_t v2_header = 52;
  constexpr std::uint32_t v3_header = 56;
  constexpr std::uint32_t v4_header = 108;
  const auto header_size = number_at<std::uint32_t>(file, header_at);
  const std::uint64_t offset = number_at<std::uint32_t>(file, offset_at);
  if (header_size < core_header || header_at + std::uint64_t{header_size} > offset ||
      offset >= file.size()) {
    throw Uncookable("it is a damaged BMP image: its pixels are not where its header says");
  }
  // The masks of the channels follow an info header whose compression is 3, for bit fields.
  std::uint64_t table_size = header_size == info_header && file[30] == 3 ? 12 : 0;
  if (number_at<std::uint16_t>(file, header_size == core_header ? 24 : 28) <= 8) {
    // stb_image counts the palette of the oldest kind of header four entries short.
    table_size = header_size == core_header ? 12 + 256 * 3 : 256 * 4;
  }
  std::string tidied(file.substr(0, offset));
  // stb_image reads channel masks correctly only from the longer kinds of header.
  const std::uint32_t new_size =
      header_size == v2_header || header_size == v3_header ? v4_header : header_size;
  tidied.insert(header_at + header_size, new_size - header_size, '\0');
  tidied.resize(header_at + new_size + table_size);
  detail::store(reinterpret_cast<std::byte*>(&tidied[header_at]), new_size);
  detail::store(reinterpret_cast<std::byte*>(&tidied[offset_at]),
                static_cast<std::uint32_t>(tidied.size()));
  return tidied.append(file.substr(offset));
}

/// A TGA file has no signature, but few other files have such values in their first bytes.
bool is_tga(std::string_view file) {
  using namespace std::string_view_literals;
  const auto is_one_of = [&](std::size_t offset, std::string_view values) {
    return values.find(file[offset]) != std::string_view::npos;
  };
  return file.size() >= 18 && is_one_of(1, "\0\1"sv) && is_one_of(2, "\1\2\3\x09\x0A\x0B") &&
         is_one_of(16, "\x08\x0F\x10\x18\x20");
}

Claim claim_of_tga(std::string_view file) {
  const std::uint64_t pixel_size = (number_at<std::uint8_t>(file, 16) + 7U) / 8;
  const bool has_runs = file[2] > 8;
  return {number_at<std::uint16_t>(file, 12), number_at<std::uint16_t>(file, 14),
          has_runs ? file.size() * 128 / (1 + pixel_size) : file.size() / pixel_size};
}

/// stb_image follows a TGA's flag for upside-down rows, but not the one for mirrored rows.
void unmirror(Image& image) {
  for (auto row = image.pixels.begin(); row != image.pixels.end(); row += image.width) {
    std::reverse(row, row + image.width);
  }
}

}  // namespace

Image decode_bmp_or_tga(std::string_view file, MemoryLease& memory) {
  const bool is_bmp = file.starts_with("BM");
  if (!is_bmp && !is_tga(file)) {
    refuse_format(file, "a PNG, JPEG, WebP, TGA, BMP, KTX2 or DDS image");
  }
  const Claim claim = is_bmp ? claim_of_bmp(file) : claim_of_tga(file);
  Image image = make_image(claim.width, claim.height, file, claim.most_pixels, memory);

  const std::string tidied = is_bmp ? tidied_bmp(file) : "";
  Feed feed(is_bmp ? tidied : file);
  const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::is_at_end};
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_callbacks(&callbacks, &feed, &width, &height, nullptr, sizeof(Color)),
      stbi_image_free);
  if (feed.was_overrun() || pixels == nullptr || static_cast<std::uint32_t>(width) != image.width ||
      static_cast<std::uint32_t>(height) != image.height) {
    throw Uncookable(fmt::format("it is a damaged {} image: {}", is_bmp ? "BMP" : "TGA",
                                 feed.was_overrun() ? "it ends early" : "its header is not valid"));
  }
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(),
              image.pixels.size() * sizeof(Color));
  if (!is_bmp && (file[17] & 0x10) != 0) {
    unmirror(image);
  }
  const auto is_clear = [](Color pixel) { return pixel.a == 0; };
  if (!is_bmp && (file[17] & 0x0F) == 0 && std::ranges::all_of(image.pixels, is_clear)) {
    // The file declares no alpha, so each pixel's fourth byte is only padding.
    std::ranges::for_each(image.pixels, [](Color& pixel) { pixel.a = 255; });
  }
  return image;
}

}  // namespace worldbake::baker
