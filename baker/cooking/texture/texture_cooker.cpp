#include "baker/cooking/texture/texture_cooker.hpp"

#include <fmt/core.h>

#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/block_compression.hpp"
#include "baker/cooking/texture/image.hpp"
#include "baker/cooking/texture/mip_chain.hpp"
#include "formats/resources/texture_records.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {

std::string cook_texture(std::string_view file, const TextureOptions& options,
                         MemoryLease& memory) {
  Image image = decode_image(file, memory);

  detail::TextureHeader header;
  header.format = options.format;
  header.is_srgb = options.is_srgb ? 1 : 0;
  header.is_premultiplied = options.premultiplies ? 1 : 0;
  header.width = image.width;
  header.height = image.height;
  header.mip_count = options.has_mipmaps ? header.full_mip_count() : 1;
  check_resource_size(header.total_size(),
                      fmt::format("it has {}x{} pixels{}", image.width, image.height,
                                  options.has_mipmaps ? " and their mipmaps" : ""));

  std::string bytes(detail::text_of(std::as_bytes(std::span(&header, 1))));
  bytes.reserve(header.total_size());
  MipChain chain(std::move(image), options);
  for (unsigned number = 0; number < header.mip_count; ++number) {
    const Image mip = chain.next();
    if (options.format == TextureFormat::rgba8) {
      bytes += detail::text_of(std::as_bytes(std::span(mip.pixels)));
    } else {
      append_blocks(mip, options.format, bytes);
    }
  }
  return bytes;
}

}  // namespace worldbake::baker
