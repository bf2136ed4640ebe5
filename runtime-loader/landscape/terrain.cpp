#include "worldbake/terrain.hpp"

#include <algorithm>
#include <cmath>

#include "formats/landscape/height_grid.hpp"
#include "runtime-loader/landscape/fields.hpp"

namespace worldbake {
namespace {

using detail::number_in;

/// A place on a patch's edge counts as being on the patch, whichever way the arithmetic rounds.
constexpr double edge_tolerance = 1e-6;

/// Whether a patch's bounding sphere can be above or below a place, for either up axis.
bool may_reach(const Object& patch, const Position& place) {
  const Position centre = patch.position();
  const double reach = patch.radius();
  return std::abs(place.x - centre.x) <= reach &&
         std::min(std::abs(place.y - centre.y), std::abs(place.z - centre.z)) <= reach;
}

}  // namespace

Result<Terrain> Terrain::view(const Object& object) {
  if (!object.is(detail::landscape_type::terrain)) {
    return detail::not_of_type(object, detail::landscape_type::terrain);
  }
  Terrain terrain;
  terrain.fields_ = object.fields();
  terrain.samples_ = detail::numbers_in<std::uint16_t>(object["heights"]["samples"], Kind::u16);
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const Value along = object[axis == 0 ? "columns" : "rows"];
    terrain.counts_[axis] = static_cast<std::uint32_t>(along["count"].as_uint().value_or(0));
    terrain.first_[axis] = number_in(along["first"]);
    terrain.corner_[axis] = number_in(along["start"]);
    terrain.step_[axis] = number_in(along["step"]);
  }
  terrain.lowest_ = number_in(object["lowest"]);
  terrain.height_step_ = number_in(object["height_step"]);
  terrain.is_z_up_ = object["z_up"].as_bool().value_or(false);
  const auto [columns, rows] = terrain.counts_;
  if (columns < 2 || rows < 2 || std::uint64_t{columns} * rows != terrain.samples_.size()) {
    return Status(Code::damaged, detail::landscape_type::terrain);
  }
  return terrain;
}

std::string_view Terrain::name() const {
  return detail::text_in(fields_["name"]);
}

ResourceRef<ResourceKind::mesh> Terrain::mesh() const {
  return {detail::id_in(fields_["mesh"])};
}

TerrainMap Terrain::map(std::string_view name) const {
  const Value map = fields_["maps"][name];
  const Vec2 scale = map["scale"].as_vec2().value_or(Vec2{1, 1});
  return {{detail::id_in(map["texture"])},
          {{scale.x, 0}, {0, scale.y}, map["offset"].as_vec2().value_or(Vec2())}};
}

Position Terrain::position_of(std::size_t column, std::size_t row) const {
  const double first = corner_[0] + (first_[0] + static_cast<double>(column)) * step_[0];
  const double second = corner_[1] + (first_[1] + static_cast<double>(row)) * step_[1];
  const double height = lowest_ + height_step_ * samples_[row * columns() + column];
  return is_z_up_ ? Position{first, second, height} : Position{first, height, second};
}

std::optional<Ground> Terrain::ground_at(const Position& place) const {
  std::array<double, 2> at{place.x, is_z_up_ ? place.y : place.z};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const double last = counts_[axis] - 1;
    const double own = (at[axis] - corner_[axis]) / step_[axis] - first_[axis];
    if (!detail::is_finite(own) || own < -edge_tolerance || own > last + edge_tolerance) {
      return std::nullopt;
    }
    at[axis] = std::clamp(own, 0.0, last);
  }
  const auto spot = detail::HeightGrid{samples_, counts_[0], counts_[1]}.spot_at(at[0], at[1]);
  const double height = lowest_ + height_step_ * spot.height;
  const double across = -spot.rise[0] * height_step_ / step_[0];
  const double down = -spot.rise[1] * height_step_ / step_[1];
  const double length = std::sqrt(1 + across * across + down * down);
  const auto part = [&](double each) { return static_cast<float>(each / length); };
  return is_z_up_ ? Ground{{place.x, place.y, height}, {part(across), part(down), part(1)}}
                  : Ground{{place.x, height, place.z}, {part(across), part(1), part(down)}};
}

Result<Ground> ground_at(const Level& level, const Position& place, std::string_view terrain) {
  std::optional<Ground> highest;
  for (const Object object : level.objects(detail::landscape_type::terrain)) {
    const Result<Terrain> patch = Terrain::view(may_reach(object, place) ? object : Object());
    const std::optional<Ground> ground = patch && (terrain.empty() || patch->name() == terrain)
                                             ? patch->ground_at(place)
                                             : std::nullopt;
    // The two differ only in their up coordinate.
    if (ground && (!highest || ground->position.y > highest->position.y ||
                   ground->position.z > highest->position.z)) {
      highest = ground;
    }
  }
  return highest ? Result<Ground>(*highest) : Status(Code::not_loaded, terrain);
}

}  // namespace worldbake
