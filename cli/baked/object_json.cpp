#include "cli/baked/object_json.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "cli/baked/landscape.hpp"
#include "cli/baked/leaf_values.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

/// A coordinate is stored as an f32 offset from an origin. This is the number with the fewest
/// decimals that would be stored as the same offset.
double shortest_coordinate(double origin, double value) {
  const auto offset = static_cast<float>(value - origin);
  double scale = 1;
  for (int decimals = 0; decimals <= 15; ++decimals, scale *= 10) {
    const double rounded = std::round(value * scale) / scale;
    if (static_cast<float>(rounded - origin) == offset) {
      return rounded;
    }
  }
  return value;
}

void write_copies(JsonWriter& json, const detail::PackedCopies& copies) {
  json.begin_array();
  for (std::size_t index = 0; index < copies.header().count; ++index) {
    const Position at = copies.position(index);
    json.begin_object().key("number").number(copies.number(index));
    json.key("position").begin_array().number(at.x).number(at.y).number(at.z).end_array();
    const Quat turn = copies.rotation(index);
    write_floats(json.key("rotation"), std::array{turn.x, turn.y, turn.z, turn.w});
    const Vec3 scale = copies.scale(index);
    write_floats(json.key("scale"), std::array{scale.x, scale.y, scale.z});
    json.end_object();
  }
  json.end_array();
}

}  // namespace

Position shortest_position(const Object& object) {
  const Position& origin = object.place().page->origin;
  const Position position = object.position();
  return {shortest_coordinate(origin.x, position.x), shortest_coordinate(origin.y, position.y),
          shortest_coordinate(origin.z, position.z)};
}

void ObjectJson::write(const Object& object) {
  expansion_.emplace(object);
  json_.begin_object().key("id");
  write_id(object.id());
  json_.key("level").text(level_.name);
  json_.key(level_.is_prefab(chunk_) ? "prefab" : "chunk").text(level_.name_of(chunk_));
  json_.key("type").text(object.type_name()).key("parent");
  write_id(object.parent());
  write_position(object);
  const Quat rotation = object.rotation();
  json_.key("rotation");
  write_floats(json_, std::array{rotation.x, rotation.y, rotation.z, rotation.w});
  const Vec3 scale = object.scale();
  json_.key("scale");
  write_floats(json_, std::array{scale.x, scale.y, scale.z});
  json_.key("radius").number(object.radius());
  write_tags(object);
  json_.key("dormant").boolean(object.is_dormant()).key("fields");
  write_members(object.fields());
  json_.key("components").begin_object();
  for (std::size_t index = 0; index < object.component_count(); ++index) {
    const Value component = object.component_at(index);
    json_.key(component.type_name());
    write_value(component);
  }
  json_.end_object().end_object();
}

void ObjectJson::write_id(Id id) {
  id ? json_.text(names_.bare_text_of(id)) : json_.null();
}

void ObjectJson::write_position(const Object& object) {
  const auto [x, y, z] = shortest_position(object);
  json_.key("position").begin_array().number(x).number(y).number(z).end_array();
}

void ObjectJson::write_tags(const Object& object) {
  std::vector<std::string> tags;
  for (const Id tag : object.tags()) {
    tags.push_back(names_.text_of(tag));
  }
  std::ranges::sort(tags);
  json_.key("tags").texts(tags);
}

void ObjectJson::write_value(const Value& value) {
  expansion_->count();
  if (const std::optional<Id> id = value.as_id()) {
    json_.text((value.kind() == Kind::prefab ? level_.bare_names : names_).text_of(*id));
  } else if (value.kind() == Kind::flags) {
    json_.begin_array();
    for (const std::string_view name : names_of_set_flags(value)) {
      json_.text(name);
    }
    json_.end_array();
  } else if (const std::optional<detail::Bytes> bulk = bulk_of(value)) {
    write_bulk(value, *bulk);
  } else if (!write_leaf(json_, value)) {
    write_members(value);
  }
}

void ObjectJson::write_bulk(const Value& value, detail::Bytes bytes) {
  json_.begin_object().key("bytes").number(std::uint64_t{bytes.size()});
  json_.key("hash").text(hexadecimal({detail::hash(bytes)}));
  if (const Value samples = value["samples"]; shows_bulk_ && samples) {
    json_.key("items");
    write_value(samples);
  } else if (const std::optional copies = detail::PackedCopies::open(bytes);
             shows_bulk_ && copies) {
    write_copies(json_.key("items"), *copies);
  }
  json_.end_object();
}

void ObjectJson::write_members(const Value& value) {
  const bool is_list = value.kind() == Kind::list;
  is_list ? json_.begin_array() : json_.begin_object();
  for (std::size_t index = 0, count = value.size(); index < count; ++index) {
    if (!is_list) {
      json_.key(value.name_at(index));
    }
    write_value(value.at(index));
  }
  is_list ? json_.end_array() : json_.end_object();
}

}  // namespace worldbake::cli
