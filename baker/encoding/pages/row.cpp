#include "baker/encoding/pages/row.hpp"

#include <algorithm>
#include <cmath>
#include <map>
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
std::optional<double> shared_origin(double low, double high) {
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

Columns columns_needed_by(const Row& row, const Object& object) {
  Columns columns;
  columns.add_if(row.type->size != 0, Column::fields);
  columns.add_if(static_cast<bool>(row.id), Column::id);
  columns.add_if(row.position != Vec3(), Column::position);
  columns.add_if(row.rotation != Quat(), Column::rotation);
  columns.add_if(row.scale != Vec3{1, 1, 1}, Column::scale);
  columns.add_if(row.radius != 0, Column::radius);
  columns.add_if(object.parent != nullptr && object.parent->id, Column::parent);
  columns.add_if(row.tags != nullptr, Column::tags);
  columns.add_if(row.components != nullptr, Column::components);
  columns.add_if(object.traits.is_dormant, Column::dormant);
  return columns;
}

class RowEncoder {
 public:
  RowEncoder(const ChunkSummary& summary, Arena& arena) : arena_(arena), values_(arena) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      shared_origin_[axis] = shared_origin(summary.lowest[axis], summary.highest[axis]);
    }
  }

  void add_slice(const OpenChunk& open, std::vector<Row>& rows) {
    for (const Object* object : open.objects) {
      Row& row = rows.emplace_back();
      row.object = object->packed;
      row.type = object->type;
      row.id = object->id;
      row.radius = object->traits.radius;
      encode_transform(object->transform, row);
      try {
        encode_traits(object->traits, row);
      } catch (const ObjectTooLarge&) {
        throw ObjectTooLarge{object->place};
      }
      row.needs = columns_needed_by(row, *object);
    }
    values_.forget_values_in(open.arena);
  }

 private:
  void encode_transform(const Transform& transform, Row& row) {
    const auto& [position, rotation, scale] = transform;
    Vector origin;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      origin[axis] = shared_origin_[axis] ? *shared_origin_[axis]
                                          : nearest_multiple(position[axis], 2 * origin_reach);
    }
    const Vector*& kept = origins_[origin];
    row.origin = kept = kept != nullptr ? kept : arena_.keep(origin);
    row.position =
        narrow(position[0] - origin[0], position[1] - origin[1], position[2] - origin[2]);
    row.rotation = rotation.rounded();
    row.scale = narrow(scale[0], scale[1], scale[2]);
  }

  void encode_traits(const Traits& traits, Row& row) {
    const auto [bytes, links] = values_.encode_fields(traits.fields, *row.type);
    auto* kept = reinterpret_cast<Link*>(arena_.allocate(links.size_bytes() + bytes.size()));
    std::copy_n(
        bytes.data(), bytes.size(),
        reinterpret_cast<std::byte*>(std::uninitialized_copy(links.begin(), links.end(), kept)));
    row.links = kept;
    row.field_link_count = static_cast<std::uint32_t>(links.size());
    row.components = values_.encode_components(traits.components);
    row.tags = values_.encode_tags(traits.tags);
  }

  Arena& arena_;
  ValueEncoder values_;
  std::array<std::optional<double>, 3> shared_origin_;
  std::map<Vector, const Vector*> origins_;
};

void add_names(std::span<Object* const> objects, std::set<std::string_view>& names) {
  tsl::robin_pg_set<const void*> seen;
  for (const Object* object : objects) {
    if (seen.insert(object->type).second) {
      names.insert(object->type->name);
    }
    if (const std::span tags = object->traits.tags;
        !tags.empty() && seen.insert(tags.data()).second) {
      names.insert(tags.begin(), tags.end());
    }
  }
}

/// Each row comes after its parent's.
void count_relatives(std::span<Row> rows) {
  struct Relatives {
    std::uint32_t children = 0;
    std::uint32_t descendants = 0;
  };
  tsl::robin_pg_map<const PackedObject*, Relatives> below;
  for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
    if (const auto found = below.find(row->object); found != below.end()) {
      row->link_count = found->second.children;
      row->family_size += found->second.descendants;
    }
    if (const PackedObject* parent = row->object->family_parent()) {
      row->link_count += parent->has_id() ? 0U : 1U;
      ++below[parent].children;
      below[parent].descendants += row->family_size;
    }
  }
}

}  // namespace

std::vector<Row> encode_rows(OpenChunk& open, Arena& arena, std::set<std::string_view>& names) {
  RowEncoder encoder(open.chunk.summary, arena);
  std::vector<Row> rows;
  rows.reserve(open.chunk.objects.size());
  do {
    const std::size_t first = rows.size();
    encoder.add_slice(open, rows);
    add_names(open.objects, names);
    count_relatives(std::span(rows).subspan(first));
  } while (open.open_next());
  return rows;
}

}  // namespace worldbake::baker
