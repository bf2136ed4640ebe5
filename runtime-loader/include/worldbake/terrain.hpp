#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "worldbake/level.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake {

/// A point of a terrain's surface.
struct Ground {
  Position position;
  Vec3 normal;  ///< That of its triangle, of unit length.
};

/// A patch's part of an image that is laid over its terrain.
struct TerrainMap {
  ResourceRef<ResourceKind::texture> texture{};  ///< Its id is zero if there is no such map.
  UvTransform transform{};                       ///< From the UVs of the patch's mesh.
};

/// A view of a `wb.Terrain` object, which is one cell's patch of a terrain. It lives as long as the
/// object's chunk is loaded.
class Terrain {
 public:
  /// Passes on an empty object's status, or fails with `wrong_type` or `damaged`.
  static Result<Terrain> view(const Object& object);

  std::string_view name() const;

  /// Its vertices are relative to the object's position.
  ResourceRef<ResourceKind::mesh> mesh() const;

  /// `color`, or one of the terrain's `maps`.
  TerrainMap map(std::string_view name) const;

  /// The samples as a physics engine takes them: row by row, with columns along x. Each square is
  /// two triangles, which meet on the diagonal from its first sample to its last.
  std::span<const std::uint16_t> samples() const { return samples_; }
  std::size_t columns() const { return counts_[0]; }
  std::size_t rows() const { return counts_[1]; }

  /// Where a sample is in its level. It must be one of the patch's.
  Position position_of(std::size_t column, std::size_t row) const;

  /// The surface that is straight above or below a place, if the patch has it.
  std::optional<Ground> ground_at(const Position& place) const;

 private:
  Terrain() = default;

  Value fields_;
  std::span<const std::uint16_t> samples_;
  std::array<std::uint32_t, 2> counts_{};
  std::array<double, 2> corner_{};  ///< Where the whole terrain starts.
  std::array<double, 2> step_{};
  std::array<double, 2> first_{};  ///< The patch's first column and row, among the terrain's.
  double lowest_ = 0;
  double height_step_ = 0;
  bool is_z_up_ = false;
};

/// The surface that is straight above or below a place, among a level's loaded patches. Of several
/// terrains it takes the highest, unless one is named. Fails with `not_loaded` if there is none.
Result<Ground> ground_at(const Level& level, const Position& place, std::string_view terrain = {});

}  // namespace worldbake
