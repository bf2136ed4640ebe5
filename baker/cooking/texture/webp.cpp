#include <limits>

#include <webp/decode.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image_formats.hpp"

namespace worldbake::baker {

Image decode_webp(std::string_view file, MemoryLease& memory) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(bytes, file.size(), &features) != VP8_STATUS_OK) {
    throw Uncookable("it is a damaged WebP image: its header is not valid");
  }
  if (features.has_animation != 0) {
    throw Uncookable("it is an animated WebP image; save one frame of it");
  }
  // A lossless image of one colour takes a few bytes at any size, so its length bounds nothing.
  Image image = make_image(static_cast<std::uint32_t>(features.width),
                           static_cast<std::uint32_t>(features.height), file,
                           std::numeric_limits<std::uint64_t>::max(), memory);
  if (WebPDecodeRGBAInto(bytes, file.size(), reinterpret_cast<std::uint8_t*>(image.pixels.data()),
                         image.pixels.size() * sizeof(Color),
                         features.width * int{sizeof(Color)}) == nullptr) {
    throw Uncookable("it is a damaged WebP image, or is cut short");
  }
  return image;
}

}  // namespace worldbake::baker
