#include "baker/cooking/texture/texture_cooker.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "baker/cooking/common/gltf_parts.hpp"
#include "baker/cooking/texture/containers.hpp"
#include "baker/cooking/texture/embedded_images.hpp"
#include "baker/cooking/texture/encoders.hpp"
#include "baker/cooking/texture/mip_chain.hpp"
#include "formats/resources/texture_records.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {
namespace {

bool holds_normals(const TextureOptions& options) {
  return options.role != TextureRole::none ? options.role == TextureRole::normal
                                           : options.is_normal_map;
}

/// Whether the source's colours are sRGB, if a material's slot or an option says.
std::optional<bool> is_said_to_be_srgb(const TextureOptions& options) {
  if (holds_normals(options) || options.role == TextureRole::data) {
    return false;
  }
  return options.role != TextureRole::none ? true : options.is_srgb;
}

// A material reads green and blue too, so its grey images keep all their channels.
TextureFormat usual_format_for(const Image& image, const TextureOptions& options) {
  if (image.deep_pixels.empty() || is_said_to_be_srgb(options).value_or(true)) {
    return TextureFormat::rgba8;
  }
  return image.is_gray && options.role == TextureRole::none ? TextureFormat::r16
                                                            : TextureFormat::rgba16;
}

bool has_opacity(const TextureOptions& options) {
  return options.role == TextureRole::none || options.role == TextureRole::color ||
         options.role == TextureRole::cutout;
}

// A pixel of `bc1` is either opaque or clear and black, so it is premultiplied as it is.
TextureRecipe recipe_for(const Image& image, const TextureOptions& options) {
  const TextureFormat format = options.format.value_or(usual_format_for(image, options));
  const bool can_be_srgb = detail::row_of(format).can_be_srgb;
  const bool is_source_srgb = is_said_to_be_srgb(options).value_or(can_be_srgb);
  return {.format = format,
          .quality = options.quality,
          .has_mipmaps = options.has_mipmaps,
          .is_source_srgb = is_source_srgb,
          .is_srgb = is_source_srgb && can_be_srgb,
          .premultiplies =
              options.premultiplies && has_opacity(options) && format != TextureFormat::bc1,
          .is_opaque = !has_opacity(options),
          .is_normal_map = holds_normals(options),
          .alpha_cutoff = has_opacity(options) ? options.alpha_cutoff : std::uint8_t{0}};
}

std::string start_texture(const detail::TextureHeader& header) {
  std::string bytes(detail::text_of(std::as_bytes(std::span(&header, 1))));
  bytes.reserve(header.total_size());
  return bytes;
}

std::string encode_image(Image image, const TextureOptions& options, bool is_premultiplied) {
  const TextureRecipe recipe = recipe_for(image, options);
  const std::uint64_t longest = std::max({image.width, image.height, options.max_size});
  const auto fitted = [&](std::uint64_t side) {
    return std::max(static_cast<std::uint32_t>((side * options.max_size + longest / 2) / longest),
                    1U);
  };
  detail::TextureHeader header{
      .format = recipe.format, .width = fitted(image.width), .height = fitted(image.height)};
  header.is_srgb = recipe.is_srgb ? 1 : 0;
  header.is_premultiplied =
      (options.premultiplies && has_opacity(options)) || is_premultiplied ? 1 : 0;
  header.mip_count = options.has_mipmaps ? header.full_mip_count() : 1;
  check_resource_size(header.total_size(),
                      fmt::format("it has {}x{} pixels{}", header.width, header.height,
                                  options.has_mipmaps ? " and their mipmaps" : ""));

  std::string bytes = start_texture(header);
  const Encoder encode = encoder_for(recipe);
  MipChain chain(std::move(image), recipe);
  for (unsigned mip = 0; mip < header.mip_count; ++mip) {
    encode(chain.next(header.width_of(mip), header.height_of(mip)), bytes);
  }
  return bytes;
}

void drop_mips_past(std::uint32_t max_size, GpuTexture& texture) {
  detail::TextureHeader& header = texture.header;
  while (header.mip_count > 1 && std::max(header.width, header.height) > max_size) {
    texture.mips.erase(0, header.size_of(0));
    header.width = header.width_of(1);
    header.height = header.height_of(1);
    --header.mip_count;
  }
}

/// The first option that a texture does not meet as it is, or nothing.
std::string_view unmet_option(const detail::TextureHeader& header, const TextureOptions& options) {
  if (options.format.value_or(header.format) != header.format) {
    return "format";
  }
  if (std::max(header.width, header.height) > options.max_size) {
    return "max_size";
  }
  return options.premultiplies && header.is_premultiplied == 0 ? "premultiply" : "";
}

std::string pass_through(GpuTexture texture, TextureOptions options, MemoryLease& memory,
                         CookWarnings& warnings) {
  drop_mips_past(options.max_size, texture);
  detail::TextureHeader& header = texture.header;
  const bool can_be_srgb = header.format_row().can_be_srgb;
  const bool is_srgb = is_said_to_be_srgb(options).value_or(texture.is_srgb.value_or(can_be_srgb));
  const std::string_view unmet = unmet_option(header, options);
  const bool lacks_mips = options.has_mipmaps && header.mip_count == 1;
  if (!texture.has_blocks() && (!unmet.empty() || lacks_mips || (is_srgb && !can_be_srgb))) {
    options.format = options.format || is_srgb ? options.format : header.format;
    options.is_srgb = is_srgb;
    options.has_mipmaps |= header.mip_count > 1;
    options.premultiplies &= header.is_premultiplied == 0;
    return encode_image(image_of(texture, memory), options, header.is_premultiplied != 0);
  }
  if (!unmet.empty()) {
    warn(warnings, Warning::no_effect,
         fmt::format("the {} blocks are kept as they are, so '{}' is not applied",
                     header.format_row().name, unmet));
  }
  header.is_srgb = is_srgb && can_be_srgb ? 1 : 0;
  return start_texture(header) + texture.mips;
}

std::string cook_texture(std::string_view file, const TextureOptions& options, MemoryLease& memory,
                         CookWarnings& warnings) {
  if (std::optional<GpuTexture> texture = read_gpu_texture(file, memory)) {
    return pass_through(std::move(*texture), options, memory, warnings);
  }
  Image image = decode_image(file, memory);
  std::ranges::move(image.warnings, std::back_inserter(warnings));
  return cook_image(std::move(image), options);
}

void cook_textures(const CookJob& job) {
  const auto names_part = [](const CookRequest& request) { return !request.options.part.empty(); };
  if (gltf::is_gltf_path(job.file) && std::ranges::any_of(job.requests, names_part)) {
    cook_gltf_parts(job, [&](const auto& file, const CookOptions& options, CookWarnings& warnings) {
      const Record image = file.item("images", find_gltf_part(file, job.kind, options));
      return cook_texture(file.read_image(image), options.texture, job.memory, warnings);
    });
  } else if (const std::optional<std::string> file = job.read_file()) {
    std::map<std::string, std::string> embedded;
    job.cook_each([&](const CookOptions& options, CookWarnings& warnings) {
      if (!options.part.empty() && embedded.empty()) {
        embedded = find_embedded_images(*file);
      }
      if (!options.part.empty() && !embedded.contains(options.part)) {
        throw Uncookable("the file holds no such image");
      }
      return cook_texture(options.part.empty() ? *file : embedded.at(options.part), options.texture,
                          job.memory, warnings);
    });
  }
}

constexpr std::string_view quality_names[] = {"fastest", "fast", "medium", "thorough",
                                              "exhaustive"};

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
    {"max_size",
     {},
     "A texture with a longer side than this is scaled down.",
     [](CookOptions& all, std::size_t value) {
       all.texture.max_size = static_cast<std::uint32_t>(value);
     },
     CookOption::Form::pixels},
    {"quality", quality_names, "",
     [](CookOptions& all, std::size_t value) {
       all.texture.quality = static_cast<Quality>(value);
     }},
    {"normal_map",
     {},
     "Whether a texture holds normals, which keep their length in its mips.",
     [](CookOptions& all, std::size_t value) { all.texture.is_normal_map = value != 0; }},
    {"alpha_cutoff",
     {},
     "The least alpha at which a cut-out is drawn. Its mips then cover as much as it does.",
     [](CookOptions& all, std::size_t value) {
       all.texture.alpha_cutoff = static_cast<std::uint8_t>(value);
     },
     CookOption::Form::alpha},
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

std::string cook_image(Image image, const TextureOptions& options) {
  return encode_image(std::move(image), options, false);
}

const Cooker texture_cooker{
    .noun = "a texture",
    .options = texture_options,
    .cook = cook_textures,
    .facts_of = facts_of_texture,
    .plan_piece = [](std::string_view cooked, std::size_t start,
                     std::size_t limit) { return FramePlan{end_of_rows(cooked, start, limit)}; },
    .plans_only_for_gpu = true,
    .file_use = FileUse::image_or_sound};

}  // namespace worldbake::baker
