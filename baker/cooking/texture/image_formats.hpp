#pragma once

#include "baker/cooking/texture/image.hpp"

// The decoders behind `decode_image`. All of these throw Uncookable.
namespace worldbake::baker {

Image decode_png(std::string_view file, MemoryLease& memory);
Image decode_jpeg(std::string_view file, MemoryLease& memory);
Image decode_bmp_or_tga(std::string_view file, MemoryLease& memory);

/// An image for a decoder to fill, if the size that `file` claims is within the limits and within
/// `most_pixels`, the most that a file of its length and format could hold.
Image make_image(std::uint32_t width, std::uint32_t height, std::string_view file,
                 std::uint64_t most_pixels, MemoryLease& memory);

}  // namespace worldbake::baker
