#include "baker/cooking/material/material.hpp"

#include <algorithm>
#include <cmath>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/base/text/text_decoding.hpp"

namespace worldbake::baker {
namespace {

bool is_base_color(std::string_view slot) {
  return slot == "baseColorTexture" || slot == "diffuseTexture";
}

// glTF's extensions say "Color" in the name of each slot that is sRGB.
TextureRole role_of(std::string_view slot, AlphaMode mode) {
  if (is_base_color(slot) && mode != AlphaMode::opaque) {
    return mode == AlphaMode::mask ? TextureRole::cutout : TextureRole::color;
  }
  if (is_base_color(slot) || slot.ends_with("ColorTexture") || slot == "emissiveTexture" ||
      slot == "specularGlossinessTexture") {
    return TextureRole::opaque;
  }
  return slot == "normalTexture" || slot.ends_with("NormalTexture") ? TextureRole::normal
                                                                    : TextureRole::data;
}

/// The least alpha of a texture, out of 255, at which a masked material is drawn.
std::uint8_t cutoff_for(const detail::MaterialHeader& factors) {
  const double share = factors.base_color.w > 0 ? factors.alpha_cutoff / factors.base_color.w : 1;
  return static_cast<std::uint8_t>(std::ceil(std::clamp(share, 0.0, 1.0) * 255));
}

}  // namespace

MaterialSlot& MaterialSource::add_slot(std::string_view slot_name, NeededResource image) {
  TextureOptions& options = image.options.texture;
  options.has_mipmaps = true;
  options.role = role_of(slot_name, factors.alpha_mode);
  options.alpha_cutoff = options.role == TextureRole::cutout ? cutoff_for(factors) : 0;
  return slots.emplace_back(MaterialSlot{std::string(slot_name), std::move(image)});
}

std::optional<NeededResource> find_image(std::string_view written, Location place,
                                         const SourceFolder& folder, CookWarnings& warnings) {
  constexpr FileUse use = FileUse::image_or_sound;
  if (folder.has_refused_file(written, place, use)) {
    throw Uncookable(*folder.refusal_of(to_world_path(place.file->folder, written), use));
  }
  if (!folder.has_file(written, place, use)) {
    warn(warnings, Warning::missing_image,
         "a texture is left out, since there is no image " + quote(valid_utf8(written)) +
             " in just those letters");
    return std::nullopt;
  }
  Diagnostics unheard;
  return NeededResource{ResourceKind::texture,
                        *folder.find_file(written, place, "image", unheard, use)};
}

}  // namespace worldbake::baker
