#include "baker/cooking/texture/image.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image_formats.hpp"
#include "formats/resources/texture_records.hpp"

namespace worldbake::baker {

void Image::round_deep_pixels() {
  std::ranges::transform(deep_pixels, pixels.begin(), [](const DeepColor& deep) {
    const auto byte = [&](std::size_t channel) {
      return static_cast<std::uint8_t>((deep[channel] + 128) / 257);
    };
    return Color{byte(0), byte(1), byte(2), byte(3)};
  });
}

std::string check_image_size(std::uint32_t width, std::uint32_t height) {
  std::string claimed = fmt::format("{}x{} pixels", width, height);
  if (width == 0 || height == 0) {
    throw Uncookable("it has " + claimed);
  }
  if (std::max(width, height) > detail::longest_texture_side) {
    throw Uncookable(fmt::format("it has {}, which is past the limit of {} for a side", claimed,
                                 counted(detail::longest_texture_side, "")));
  }
  return claimed;
}

Image make_image(std::uint32_t width, std::uint32_t height, std::string_view file,
                 std::uint64_t most_pixels, MemoryLease& memory) {
  const std::string claimed = check_image_size(width, height);
  const std::uint64_t count = std::uint64_t{width} * height;
  check_resource_size(count * sizeof(Color), "it has " + claimed);
  if (count > most_pixels) {
    refuse_claim(file, claimed);
  }
  // This covers the pixels, the decoder's or the first mip's own copy, and the cooked and
  // compressed bytes.
  memory.add(5 * count * sizeof(Color));
  return {width, height, std::vector<Color>(count)};
}

std::vector<DeepColor>& make_deep(Image& image, MemoryLease& memory) {
  memory.add(3 * image.pixels.size() * sizeof(DeepColor));
  image.deep_pixels.resize(image.pixels.size());
  return image.deep_pixels;
}

Image decode_image(std::string_view file, MemoryLease& memory) {
  if (file.starts_with("RIFF") && file.size() >= 12 && file.substr(8, 4) == "WEBP") {
    return decode_webp(file, memory);
  }
  if (file.starts_with("\x89PNG")) {
    return decode_png(file, memory);
  }
  if (file.starts_with("\xFF\xD8\xFF")) {
    return decode_jpeg(file, memory);
  }
  if (file.size() >= 6 && file.substr(4, 2) == "\xE0\xA5") {
    return decode_aseprite(file, memory);
  }
  if (file.starts_with("BM") || (file.starts_with("BA") && file.find("BM") == 14)) {
    return decode_bmp(file, memory);
  }
  if (!is_tga(file)) {
    refuse_format(file, "a PNG, JPEG, WebP, TGA, BMP, Aseprite, KTX2 or DDS image");
  }
  return decode_tga(file, memory);
}

}  // namespace worldbake::baker
