#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake {

namespace detail {
struct TextureHeader;
}

/// One size of a texture. Its rows run from the top down, with no gaps.
struct Mip {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  std::uint32_t row_size = 0;        ///< The bytes in a row of pixels, or of blocks.
  std::span<const std::byte> bytes;  ///< They are empty if the texture is on the GPU.
  ByteRange range{};                 ///< Where the mip lies in the cooked bytes.
};

/// Some consecutive rows of a mip.
struct MipRows {
  std::uint32_t y = 0;       ///< The first row, counted in pixels from the top.
  std::uint32_t height = 0;  ///< How many rows of pixels there are. It may be zero.
  std::span<const std::byte> bytes;
};

/// A view of a `texture` resource, cheap to copy. It lives as long as the resource is loaded.
class Texture {
 public:
  /// Takes what `World::resource` gives, and passes on its failure. Otherwise it checks the bytes,
  /// and fails with `wrong_type`, `newer_format` or `damaged`.
  static Result<Texture> view(const Result<Resource>& resource);

  TextureFormat format() const;
  std::uint32_t width() const;
  std::uint32_t height() const;

  /// Whether red, green and blue are sRGB. Alpha is always linear.
  bool is_srgb() const;
  bool is_premultiplied() const;

  /// At least one. Each is half the size of the one before, rounded down.
  std::size_t mip_count() const;

  /// The full size is 0. Empty if there is no such mip.
  Mip mip(std::size_t index) const;

  /// The rows of a mip that are in a piece of this texture. A piece may have rows of several mips.
  MipRows rows_in(const Piece& piece, std::size_t mip_index) const;

 private:
  Texture(const detail::TextureHeader& header, bool has_pixels)
      : header_(&header), has_pixels_(has_pixels) {}

  const detail::TextureHeader* header_;
  bool has_pixels_;
};

}  // namespace worldbake
