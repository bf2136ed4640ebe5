#include "worldbake/material.hpp"

#include <algorithm>

#include "formats/resources/material_records.hpp"
#include "runtime-loader/resources/cooked_header.hpp"

namespace worldbake {
namespace {

using detail::MaterialHeader;
using detail::SlotRecord;

std::span<const SlotRecord> slots_of(const MaterialHeader& header) {
  return detail::cooked_items<SlotRecord>(header, sizeof(header), header.slot_count);
}

bool is_consistent(const MaterialHeader& header) {
  const auto is_consistent_slot = [&](const SlotRecord& slot) {
    const Sampler& sampler = slot.sampler;
    return slot.name.fits(header.text_size) && slot.uv_set <= 1 &&
           std::max(sampler.wrap_u, sampler.wrap_v) <= Sampler::Wrap::mirror &&
           std::max(sampler.magnify, sampler.minify) <= Sampler::Filter::nearest &&
           sampler.between_mips <= Sampler::MipFilter::none;
  };
  return header.name.fits(header.text_size) && header.extras.fits(header.text_size) &&
         header.extensions.fits(header.text_size) &&
         std::ranges::all_of(slots_of(header), is_consistent_slot);
}

}  // namespace

Result<Material> Material::view(const Result<Resource>& resource) {
  const auto header =
      detail::whole_header<MaterialHeader>(resource, ResourceKind::material, "material");
  if (!header) {
    return header.status();
  }
  if (header->alpha_mode > AlphaMode::blend) {
    return Status(Code::newer_format, "material");
  }
  if (!is_consistent(*header)) {
    return Status(Code::damaged, "material");
  }
  return Material(*header);
}

std::string_view Material::name() const {
  return detail::cooked_text(*header_, header_->name);
}

MaterialFactors Material::factors() const {
  const MaterialHeader& header = *header_;
  return {
      header.base_color,        header.metallic,   header.roughness,    header.emissive,
      header.emissive_strength, header.alpha_mode, header.alpha_cutoff, header.is_double_sided != 0,
      header.is_unlit != 0};
}

std::size_t Material::slot_count() const {
  return header_->slot_count;
}

TextureSlot Material::slot(std::size_t place) const {
  if (place >= slot_count()) {
    return {};
  }
  const SlotRecord& record = slots_of(*header_)[place];
  return {detail::cooked_text(*header_, record.name),
          {record.texture},
          record.uv_set,
          record.sampler,
          record.transform,
          record.scale};
}

std::optional<TextureSlot> Material::find_slot(std::string_view slot_name) const {
  for (std::size_t place = 0; place < slot_count(); ++place) {
    if (const TextureSlot found = slot(place); found.name == slot_name) {
      return found;
    }
  }
  return std::nullopt;
}

std::string_view Material::extras() const {
  return detail::cooked_text(*header_, header_->extras);
}

std::string_view Material::extensions() const {
  return detail::cooked_text(*header_, header_->extensions);
}

}  // namespace worldbake
