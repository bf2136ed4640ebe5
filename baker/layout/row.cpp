#include "baker/layout/row.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace worldbake::baker {
namespace {

using detail::Column;

/// An f32 of up to this size is within a quarter of a thousandth of the number that it stands for.
constexpr double reach = 8192;

double nearest_multiple(double value, double step) {
  return std::round(value / step) * step + 0.0;  // The sum turns minus zero into zero.
}

/// One coordinate of an origin that is in reach of every object, if there is such a thing. Zero is
/// preferred, since positions then read back as the nearest f32 to what was written.
std::optional<double> shared_origin(std::span<Object* const> objects, std::size_t axis) {
  const auto [least, most] = std::ranges::minmax_element(
      objects, {}, [&](const Object* object) { return object->transform.position[axis]; });
  const double low = (*least)->transform.position[axis];
  const double high = (*most)->transform.position[axis];
  for (const double origin : {0.0, nearest_multiple((low + high) / 2, reach / 8)}) {
    if (origin - low <= reach && high - origin <= reach) {
      return origin;
    }
  }
  return std::nullopt;
}

Vec3 narrow(double x, double y, double z) {
  return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

void encode_transform(const std::array<std::optional<double>, 3>& shared, Row& row) {
  const auto& [position, rotation, scale] = row.object->transform;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    row.origin[axis] = shared[axis].value_or(nearest_multiple(position[axis], 2 * reach));
  }
  row.position =
      narrow(position[0] - row.origin[0], position[1] - row.origin[1], position[2] - row.origin[2]);
  row.rotation = rotation.rounded();
  row.scale = narrow(scale[0], scale[1], scale[2]);
}

}  // namespace

bool Row::needs(Column column) const {
  switch (column) {
    case Column::fields:
      return !fields.bytes.empty();
    case Column::id:
      return static_cast<bool>(object->id);
    case Column::position:
      return position != Vec3();
    case Column::rotation:
      return rotation != Quat();
    case Column::scale:
      return scale != Vec3{1, 1, 1};
    case Column::radius:
      return object->traits.radius != 0;
    case Column::parent:
      return static_cast<bool>(parent);
    case Column::tags:
      return tags != nullptr;
    case Column::components:
      return components != nullptr;
    case Column::dormant:
      return object->traits.is_dormant;
  }
  return false;
}

std::vector<Row> encode_rows(std::span<Object* const> objects, ValueEncoder& encoder) {
  std::array<std::optional<double>, 3> shared;
  for (std::size_t axis = 0; axis < 3 && !objects.empty(); ++axis) {
    shared[axis] = shared_origin(objects, axis);
  }
  std::vector<Row> rows;
  rows.reserve(objects.size());
  for (const Object* object : objects) {
    Row& row = rows.emplace_back();
    row.object = object;
    row.parent = object->parent != nullptr ? object->parent->id : Id();
    encode_transform(shared, row);
    try {
      row.fields = encoder.encode_fields(object->traits.fields, *object->type);
      row.components = encoder.encode_components(object->traits.components);
    } catch (const ObjectTooLarge&) {
      throw ObjectTooLarge{object->place};
    }
    row.tags = encoder.encode_tags(object->traits.tags);
  }
  return rows;
}

}  // namespace worldbake::baker
