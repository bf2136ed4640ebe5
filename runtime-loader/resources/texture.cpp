#include "worldbake/texture.hpp"

#include "formats/resources/texture_records.hpp"
#include "runtime-loader/resources/cooked_header.hpp"

namespace worldbake {
namespace {

using detail::TextureHeader;

bool is_side(std::uint32_t pixels) {
  return pixels >= 1 && pixels <= detail::longest_texture_side;
}

bool is_consistent(const TextureHeader& header, std::size_t size) {
  return is_side(header.width) && is_side(header.height) && header.mip_count >= 1 &&
         header.mip_count <= header.full_mip_count() && header.is_srgb <= 1 &&
         header.is_premultiplied <= 1 && header.total_size() == size;
}

}  // namespace

Result<Texture> Texture::view(const Result<Resource>& resource) {
  const auto header =
      detail::cooked_header<TextureHeader>(resource, ResourceKind::texture, "texture");
  if (!header) {
    return header.status();
  }
  if (!detail::is_known(header->format)) {
    return Status(Code::newer_format, "texture");
  }
  if (!is_consistent(*header, resource->bytes.size())) {
    return Status(Code::damaged, "texture");
  }
  return Texture(*header);
}

TextureFormat Texture::format() const {
  return header_->format;
}

std::uint32_t Texture::width() const {
  return header_->width;
}

std::uint32_t Texture::height() const {
  return header_->height;
}

bool Texture::is_srgb() const {
  return header_->is_srgb != 0;
}

bool Texture::is_premultiplied() const {
  return header_->is_premultiplied != 0;
}

std::size_t Texture::mip_count() const {
  return header_->mip_count;
}

Mip Texture::mip(std::size_t index) const {
  if (index >= mip_count()) {
    return {};
  }
  const TextureHeader& header = *header_;
  const auto number = static_cast<unsigned>(index);
  return {
      header.width_of(number), header.height_of(number), header.row_size_of(number),
      detail::cooked_array<std::byte>(header, header.offset_of(number), header.size_of(number))};
}

}  // namespace worldbake
