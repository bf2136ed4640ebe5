#include "cli/report/landscape_data.hpp"

#include <algorithm>
#include <cmath>

#include "baker/base/text/base64.hpp"
#include "cli/baked/landscape.hpp"
#include "cli/report/directory_data.hpp"
#include "worldbake/terrain.hpp"

namespace worldbake::cli {
namespace {

using Source = LandscapePiece::Source;

/// A square picture over an entry's bounds. Zero means that nothing is there. Any other pixel is a
/// terrain's height, from 1 for its lowest, or else a number of copies.
class Raster {
 public:
  Raster(const LandscapeEntry& entry, detail::GroundAxes ground)
      : bounds_(entry.bounds),
        ground_(ground),
        side_(entry.source == Source::terrain ? 768 : 384),
        pixels_(side_ * side_) {}

  void add(const Terrain& patch, const detail::Box& own) {
    const std::size_t up = 3 - ground_[1];
    const double range = bounds_.max[up] - bounds_.min[up];
    for (std::size_t row = line_at(own.min, 1); row <= line_at(own.max, 1); ++row) {
      for (std::size_t column = line_at(own.min, 0); column <= line_at(own.max, 0); ++column) {
        const double second = middle_of(row, 1);
        if (const std::optional found = patch.ground_at({middle_of(column, 0), second, second})) {
          const double height = up == 1 ? found->position.y : found->position.z;
          pixels_[row * side_ + column] = 1 + step_of(height - bounds_.min[up], range, most - 1);
        }
      }
    }
  }

  void add(const detail::PackedCopies& copies) {
    for (std::size_t index = 0; index < copies.header().count; ++index) {
      const auto [x, y, z] = copies.position(index);
      std::uint16_t& count = pixels_[line_at({x, y, z}, 1) * side_ + line_at({x, y, z}, 0)];
      count = std::max<std::uint16_t>(count, count + 1);
    }
  }

  void write(JsonWriter& json) const {
    json.key("side").number(std::uint64_t{side_});
    json.key("pixels").text(
        baker::encode_base64(detail::text_of(std::as_bytes(std::span(pixels_)))));
  }

 private:
  /// More steps of height would not show, and would make the page larger.
  static constexpr std::uint16_t most = 4095;

  /// Which of `count` equal steps from zero to `range` a value is in.
  static std::uint16_t step_of(double value, double range, double count) {
    const double share = value / range;
    return share > 0 ? static_cast<std::uint16_t>(std::min(share * count, count - 1)) : 0;
  }

  double extent(std::size_t axis) const {
    return bounds_.max[ground_[axis]] - bounds_.min[ground_[axis]];
  }

  std::size_t line_at(const detail::Point& point, std::size_t axis) const {
    return step_of(point[ground_[axis]] - bounds_.min[ground_[axis]], extent(axis),
                   static_cast<double>(side_));
  }

  double middle_of(std::size_t line, std::size_t axis) const {
    return bounds_.min[ground_[axis]] +
           extent(axis) * (static_cast<double>(line) + 0.5) / static_cast<double>(side_);
  }

  detail::Box bounds_;
  detail::GroundAxes ground_;
  std::size_t side_;
  std::vector<std::uint16_t> pixels_;
};

Raster draw_entry(BakedFolder& folder, const BakedLevel& level, const LandscapeEntry& entry) {
  Raster raster(entry, detail::ground_axes(folder.manifest().world.up_axis));
  for (const detail::ChunkRecord* record : entry.chunks) {
    const BakedChunk chunk = folder.load(level, *record);
    for (const Object& object : chunk.objects) {
      const std::optional piece = piece_of(object, folder.reader(), level.file_of(*record));
      if (piece && piece->source == entry.source && piece->name == entry.name) {
        piece->copies ? raster.add(*piece->copies)
                      : raster.add(*Terrain::view(object), piece->bounds);
      }
    }
  }
  return raster;
}

}  // namespace

void write_landscape(JsonWriter& json, BakedFolder& folder, const BakedLevel& level) {
  json.key("landscape").begin_array();
  for (const LandscapeEntry& entry : list_landscape(folder, level)) {
    if (entry.source != Source::stand_in) {
      json.begin_object().key("name").text(entry.name).key("copies").number(entry.copy_count);
      json.key("chunk").number(
          static_cast<std::uint64_t>(entry.chunks.front() - level.directory.chunks.data()));
      write_numbers(json.key("min"), entry.bounds.min);
      write_numbers(json.key("max"), entry.bounds.max);
      draw_entry(folder, level, entry).write(json);
      json.end_object();
    }
  }
  json.end_array();
}

}  // namespace worldbake::cli
