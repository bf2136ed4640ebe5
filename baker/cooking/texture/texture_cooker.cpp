#include <fmt/core.h>

#include "baker/cooking/common/cooker.hpp"
#include "baker/cooking/common/uncookable.hpp"
#include "baker/cooking/texture/image.hpp"
#include "baker/cooking/texture/mip_chain.hpp"
#include "formats/resources/texture_records.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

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
    append_pixels(chain.next(), options.format, bytes);
  }
  return bytes;
}

void cook_textures(const CookJob& job) {
  if (const std::optional<std::string> file = job.read_file()) {
    job.cook_each([&](const CookOptions& options, CookWarnings& /*warnings*/) {
      return cook_texture(*file, options.texture, job.memory);
    });
  }
}

constexpr CookOption texture_options[] = {
    {"format", detail::texture_format_names, "",
     [](CookOptions& all, std::size_t value) {
       all.texture.format = static_cast<TextureFormat>(value);
     }},
    {"mipmaps",
     {},
     "Whether a texture has smaller copies.",
     [](CookOptions& all, std::size_t value) { all.texture.has_mipmaps = value != 0; }},
    {"srgb",
     {},
     "Whether a texture's colours are sRGB.",
     [](CookOptions& all, std::size_t value) { all.texture.is_srgb = value != 0; }},
    {"premultiply",
     {},
     "Whether a texture's colours are multiplied by its alpha.",
     [](CookOptions& all, std::size_t value) { all.texture.premultiplies = value != 0; }},
};

std::string facts_of_texture(std::string_view cooked) {
  return std::string(cooked.substr(0, sizeof(detail::TextureHeader)));
}

/// A piece ends between two rows, so that a game can upload it as a rectangle. It has at least one.
std::size_t end_of_rows(std::string_view cooked, std::size_t start, std::size_t limit) {
  const auto header = detail::load<detail::TextureHeader>(detail::bytes_of(cooked).data());
  unsigned mip = 0;
  while (mip < header.mip_count && header.offset_of(mip + 1) <= limit) {
    ++mip;
  }
  const std::size_t first_row = header.offset_of(mip);
  const std::size_t row_size = header.row_size_of(mip);
  const std::size_t end = first_row + (limit - first_row) / row_size * row_size;
  return end > std::max(start, sizeof(header)) ? end : end + row_size;
}

}  // namespace

const Cooker texture_cooker{.noun = "a texture",
                            .options = texture_options,
                            .cook = cook_textures,
                            .facts_of = facts_of_texture,
                            .end_of_piece = end_of_rows,
                            .file_use = FileUse::image_or_sound};

}  // namespace worldbake::baker
