#include "baker/encoding/pages/row.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <tsl/robin_map.h>

namespace worldbake::baker {
namespace {

using detail::Column;

double nearest_multiple(double value, double step) {
  return std::round(value / step) * step + 0.0;  // Adding zero turns minus zero into zero.
}

/// Finds one coordinate of an origin that is within reach of every object, if there is such an
/// origin. Zero is preferred, because a position then reads back as the nearest f32 to what was
/// written.
std::optional<double> shared_origin(std::span<Object* const> objects, std::size_t axis) {
  double low = objects.front()->transform.position[axis];
  double high = low;
  for (const Object* object : objects) {
    low = std::min(low, object->transform.position[axis]);
    high = std::max(high, object->transform.position[axis]);
  }
  for (const double origin : {0.0, nearest_multiple((low + high) / 2, origin_reach / 8)}) {
    if (origin - low <= origin_reach && high - origin <= origin_reach) {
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
    row.origin[axis] =
        shared[axis] ? *shared[axis] : nearest_multiple(position[axis], 2 * origin_reach);
  }
  row.position =
      narrow(position[0] - row.origin[0], position[1] - row.origin[1], position[2] - row.origin[2]);
  row.rotation = rotation.rounded();
  row.scale = narrow(scale[0], scale[1], scale[2]);
}

Columns columns_needed_by(const Row& row) {
  Columns columns;
  columns.add_if(!row.fields.bytes.empty(), Column::fields);
  columns.add_if(static_cast<bool>(row.object->id), Column::id);
  columns.add_if(row.position != Vec3(), Column::position);
  columns.add_if(row.rotation != Quat(), Column::rotation);
  columns.add_if(row.scale != Vec3{1, 1, 1}, Column::scale);
  columns.add_if(row.object->traits.radius != 0, Column::radius);
  columns.add_if(static_cast<bool>(row.parent), Column::parent);
  columns.add_if(row.tags != nullptr, Column::tags);
  columns.add_if(row.components != nullptr, Column::components);
  columns.add_if(row.object->traits.is_dormant, Column::dormant);
  return columns;
}

/// Each row comes after its parent's.
void count_relatives(std::span<Row> rows) {
  struct Relatives {
    std::uint32_t children = 0;
    std::uint32_t descendants = 0;
  };
  tsl::robin_pg_map<const Object*, Relatives> below;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    if (const auto found = below.find(row->object); found != below.end()) {
      row->link_count = found->second.children;
      row->family_size += found->second.descendants;
    }
    if (const Object* parent = row->object->parent) {
      row->link_count += parent->id ? 0U : 1U;
      ++below[parent].children;
      below[parent].descendants += row->family_size;
    }
  }
}

}  // namespace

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
    row.needs = columns_needed_by(row);
  }
  count_relatives(rows);
  return rows;
}

}  // namespace worldbake::baker
