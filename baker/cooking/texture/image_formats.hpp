#pragma once

#include "baker/cooking/texture/image.hpp"

// The decoders behind `decode_image`. All of these throw Uncookable.
namespace worldbake::baker {

Image decode_png(std::string_view file, MemoryLease& memory);
Image decode_jpeg(std::string_view file, MemoryLease& memory);
Image decode_webp(std::string_view file, MemoryLease& memory);
Image decode_bmp(std::string_view file, MemoryLease& memory);
Image decode_tga(std::string_view file, MemoryLease& memory);
Image decode_aseprite(std::string_view file, MemoryLease& memory);

bool is_tga(std::string_view file);

/// Deflate can expand one byte into at most this many.
inline constexpr std::uint64_t deflate_ratio = 1032;

/// Checks the sides that a file claims against their limit, and gives them as words.
std::string check_image_size(std::uint32_t width, std::uint32_t height);

/// Makes an image for a decoder to fill. The size that `file` claims must be within the limits, and
/// within `most_pixels`, which is the most that a file of its length and format could hold.
Image make_image(std::uint32_t width, std::uint32_t height, std::string_view file,
                 std::uint64_t most_pixels, MemoryLease& memory);

/// Makes room for an image's `deep_pixels`, and gives them.
std::vector<DeepColor>& make_deep(Image& image, MemoryLease& memory);

}  // namespace worldbake::baker
