#include "worldbake/texture.hpp"

#include <algorithm>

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
  if (!is_consistent(*header, detail::cooked_size(*resource))) {
    return Status(Code::damaged, "texture");
  }
  return Texture(*header, !detail::has_only_facts(*resource));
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
  const ByteRange range{static_cast<std::size_t>(header.offset_of(number)),
                        static_cast<std::size_t>(header.size_of(number))};
  return {header.width_of(number), header.height_of(number), header.row_size_of(number),
          has_pixels_ ? detail::cooked_array<std::byte>(header, range.offset, range.size)
                      : std::span<const std::byte>(),
          range};
}

MipRows Texture::rows_in(const Piece& piece, std::size_t mip_index) const {
  const Mip whole = mip(mip_index);
  const std::size_t start = std::max(piece.offset, whole.range.offset);
  const std::size_t end =
      std::min(piece.offset + piece.bytes.size(), whole.range.offset + whole.range.size);
  if (start >= end) {
    return {};
  }
  // The baker cuts between rows. A hand-made file may not, and then only whole rows are given.
  const std::size_t first = (start - whole.range.offset + whole.row_size - 1) / whole.row_size;
  const std::size_t past_last = (end - whole.range.offset) / whole.row_size;
  if (first >= past_last) {
    return {};
  }
  const std::uint32_t side = header_->format_row().block_side;
  const auto y = static_cast<std::uint32_t>(first) * side;
  return {y, std::min(static_cast<std::uint32_t>(past_last) * side, whole.height) - y,
          piece.bytes.subspan(whole.range.offset + first * whole.row_size - piece.offset,
                              (past_last - first) * whole.row_size)};
}

}  // namespace worldbake
