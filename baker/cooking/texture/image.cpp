#include "baker/cooking/texture/image.hpp"

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image_formats.hpp"
#include "formats/resources/texture_records.hpp"

namespace worldbake::baker {

Image make_image(std::uint32_t width, std::uint32_t height, std::string_view file,
                 std::uint64_t most_pixels, MemoryLease& memory) {
  const std::string claimed = fmt::format("{}x{} pixels", width, height);
  const std::uint64_t count = std::uint64_t{width} * height;
  if (count == 0) {
    throw Uncookable("it has " + claimed);
  }
  if (std::max(width, height) > detail::longest_texture_side) {
    throw Uncookable(fmt::format("it has {}, which is past the limit of {} for a side", claimed,
                                 counted(detail::longest_texture_side, "")));
  }
  check_resource_size(count * sizeof(Color), "it has " + claimed);
  if (count > most_pixels) {
    refuse_claim(file, claimed);
  }
  // This covers the pixels, the decoder's or the first mip's own copy, and the cooked and
  // compressed bytes.
  memory.add(5 * count * sizeof(Color));
  return {width, height, std::vector<Color>(count)};
}

Image decode_image(std::string_view file, MemoryLease& memory) {
  if (file.starts_with("\x89PNG")) {
    return decode_png(file, memory);
  }
  return file.starts_with("\xFF\xD8\xFF") ? decode_jpeg(file, memory)
                                          : decode_bmp_or_tga(file, memory);
}

}  // namespace worldbake::baker
