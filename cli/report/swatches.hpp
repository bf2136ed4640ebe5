#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>

#include "cli/baked/baked_folder.hpp"
#include "cli/printing/json_writer.hpp"

namespace worldbake::cli {

/// Where a tile's picture is.
struct TilePicture {
  Id image;
  std::uint64_t left = 0;
  std::uint64_t top = 0;
  std::uint64_t width = 0;
  std::uint64_t height = 0;
  std::uint32_t flips = 0;        ///< The top three bits of a gid.
  std::int64_t transparent = -1;  ///< The red, green and blue that are not drawn.

  auto operator<=>(const TilePicture&) const = default;  // NOLINT(*-use-nullptr)
};

/// Thumbnails of a world's tiles. They are enough to recognise a map by, without the page carrying
/// the map's art.
class Swatches {
 public:
  static constexpr std::uint64_t side = 4;

  explicit Swatches(BakedFolder& folder) : folder_(folder) {}

  /// The number of a picture's swatch, counted from 1. It is zero if the level has no such image in
  /// `rgba8`.
  std::uint64_t number_of(const TilePicture& picture, const BakedLevel& level);

  /// Writes the keys `swatch_side` and `swatches`. The second holds the swatches' RGBA bytes in
  /// base64.
  void write(JsonWriter& json) const;

 private:
  const Buffer& image(Id id, const BakedLevel& level);

  BakedFolder& folder_;
  std::map<Id, Buffer> images_;
  std::map<TilePicture, std::uint64_t> numbers_;
  std::string pixels_;
};

}  // namespace worldbake::cli
