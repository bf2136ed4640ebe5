#pragma once

#include <map>
#include <string>
#include <vector>

#include "baker/landscape/common/entry_reader.hpp"
#include "baker/landscape/common/generated_objects.hpp"

namespace worldbake::baker {

/// An image that is laid over a whole terrain.
struct TerrainImage {
  std::string path;
  Image image;
};

/// An entry of `terrain`, with its files read.
struct TerrainEntry {
  /// The key in `maps` of the image that gives a terrain its material.
  static constexpr std::string_view color = "color";

  Mention name;
  const Level* level = nullptr;
  const HeightField* field = nullptr;
  std::string heights_path{};
  Grid grid{};
  std::vector<CellIndex> cells{};
  std::map<std::string_view, TerrainImage> maps{};
  std::optional<bool> is_for_gpu{};
};

/// Gives nothing if the entry is wrong, which is reported. Either way `level` gains a ground.
std::optional<TerrainEntry> read_terrain(std::string_view name, const Declaration& declaration,
                                         Level& level, const LandscapeContext& context);

/// Consecutive columns or rows.
struct Stretch {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  std::uint32_t last() const { return first + count - 1; }
};

/// The part of a terrain that goes with one cell. It ends at the lines of samples that are nearest
/// to the cell's sides, and shares those with its neighbours.
struct Patch {
  const TerrainEntry* terrain = nullptr;
  CellIndex cell{};
  std::array<Stretch, 2> along{};
  Bounds bounds{};
  Digest shape{};   ///< Of all that its vertices depend on.
  Digest colors{};  ///< Of its part of the colour map.

  /// These count from the patch's own first sample.
  double sample_at(std::uint32_t column, std::uint32_t row) const {
    return terrain->field->grid().at(along[0].first + column, along[1].first + row);
  }
};

/// Cuts a terrain into patches, and adds an object for each to its level.
std::vector<Patch> add_patches(const TerrainEntry& terrain, Level& level,
                               const LandscapeContext& context);

}  // namespace worldbake::baker
