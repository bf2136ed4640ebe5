#include <memory>
#include <stdexcept>

#include <astcenc.h>

#include "baker/cooking/texture/encoders.hpp"
#include "formats/resources/texture_records.hpp"

namespace worldbake::baker {
namespace {

/// astcenc fails only for a wrong argument, or for want of memory.
void expect_astc_success(astcenc_error error) {
  if (error == ASTCENC_ERR_OUT_OF_MEM) {
    throw std::bad_alloc();
  }
  if (error != ASTCENC_SUCCESS) {
    throw std::runtime_error(astcenc_get_error_string(error));
  }
}

std::shared_ptr<astcenc_context> make_astc_context(const TextureRecipe& recipe) {
  const std::array presets{ASTCENC_PRE_FASTEST, ASTCENC_PRE_FAST, ASTCENC_PRE_MEDIUM,
                           ASTCENC_PRE_THOROUGH, ASTCENC_PRE_EXHAUSTIVE};
  const std::uint32_t side = detail::row_of(recipe.format).block_side;
  astcenc_config config{};
  expect_astc_success(astcenc_config_init(recipe.is_srgb ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR,
                                          side, side, 1,
                                          presets[static_cast<std::size_t>(recipe.quality)],
                                          ASTCENC_FLG_SELF_DECOMPRESS_ONLY, &config));
  astcenc_context* context = nullptr;
  expect_astc_success(astcenc_context_alloc(&config, 1, &context));
  return {context, astcenc_context_free};
}

}  // namespace

Encoder astc_encoder(const TextureRecipe& recipe) {
  return [context = make_astc_context(recipe), format = recipe.format](const Image& image,
                                                                       std::string& bytes) {
    const detail::TextureHeader mip{.format = format, .width = image.width, .height = image.height};
    const std::size_t start = bytes.size();
    bytes.resize(start + mip.size_of(0));
    // astcenc only reads the pixels, though its pointer is not const.
    void* pixels = const_cast<Color*>(image.pixels.data());
    astcenc_image source{image.width, image.height, 1, ASTCENC_TYPE_U8, &pixels};
    const astcenc_swizzle as_they_are{ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B, ASTCENC_SWZ_A};
    expect_astc_success(astcenc_compress_image(context.get(), &source, &as_they_are,
                                               reinterpret_cast<std::uint8_t*>(&bytes[start]),
                                               mip.size_of(0), 0));
    expect_astc_success(astcenc_compress_reset(context.get()));
  };
}

}  // namespace worldbake::baker
