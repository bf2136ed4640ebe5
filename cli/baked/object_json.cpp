#include "cli/baked/object_json.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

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

}  // namespace

Position shortest_position(const Object& object) {
  const Position& origin = object.place().page->origin;
  const Position position = object.position();
  return {shortest_coordinate(origin.x, position.x), shortest_coordinate(origin.y, position.y),
          shortest_coordinate(origin.z, position.z)};
}

std::string color_text(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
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
  write_floats({rotation.x, rotation.y, rotation.z, rotation.w});
  const Vec3 scale = object.scale();
  json_.key("scale");
  write_floats({scale.x, scale.y, scale.z});
  json_.key("radius").number(object.radius());
  write_tags(object);
  json_.key("dormant").boolean(object.is_dormant()).key("fields");
  write_members(object.fields(), 0);
  json_.key("components").begin_object();
  for (std::size_t index = 0; index < object.component_count(); ++index) {
    const Value component = object.component_at(index);
    json_.key(component.type_name());
    write_value(component, 0);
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

void ObjectJson::write_floats(std::initializer_list<float> numbers) {
  json_.begin_array();
  for (const float number : numbers) {
    json_.number(number);
  }
  json_.end_array();
}

void ObjectJson::write_tags(const Object& object) {
  std::vector<std::string> tags;
  for (const Id tag : object.tags()) {
    tags.push_back(names_.text_of(tag));
  }
  std::ranges::sort(tags);
  json_.key("tags").texts(tags);
}

void ObjectJson::write_value(const Value& value, std::size_t depth) {
  expansion_->count(depth);
  const Kind kind = value.kind();
  if (kind == Kind::null) {
    json_.null();
  } else if (kind == Kind::boolean) {
    json_.boolean(*value.as_bool());
  } else if (detail::is_signed_integer(kind)) {
    json_.number(*value.as_int());
  } else if (detail::is_unsigned_integer(kind)) {
    json_.number(*value.as_uint());
  } else if (const std::optional<double> number = value.as_double()) {
    kind == Kind::f32 ? json_.number(static_cast<float>(*number)) : json_.number(*number);
  } else if (const std::optional<std::string_view> text = value.as_string()) {
    json_.text(*text);
  } else if (const std::optional<Id> id = value.as_id()) {
    json_.text((kind == Kind::prefab ? level_.bare_names : names_).text_of(*id));
  } else if (const std::optional<Vec2> vec2 = value.as_vec2()) {
    write_floats({vec2->x, vec2->y});
  } else if (const std::optional<Vec3> vec3 = value.as_vec3()) {
    write_floats({vec3->x, vec3->y, vec3->z});
  } else if (const std::optional<Vec4> vec4 = value.as_vec4()) {
    write_floats({vec4->x, vec4->y, vec4->z, vec4->w});
  } else if (const std::optional<Quat> quat = value.as_quat()) {
    write_floats({quat->x, quat->y, quat->z, quat->w});
  } else if (const std::optional<Color> color = value.as_color()) {
    json_.text(color_text(*color));
  } else {
    write_members(value, depth);
  }
}

void ObjectJson::write_members(const Value& value, std::size_t depth) {
  const bool is_list = value.kind() == Kind::list || value.kind() == Kind::flags;
  is_list ? json_.begin_array() : json_.begin_object();
  for (std::size_t index = 0, count = value.size(); index < count; ++index) {
    if (value.kind() == Kind::flags) {
      if (*value.at(index).as_bool()) {
        json_.text(value.name_at(index));
      }
      continue;
    }
    if (!is_list) {
      json_.key(value.name_at(index));
    }
    write_value(value.at(index), depth + 1);
  }
  is_list ? json_.end_array() : json_.end_object();
}

}  // namespace worldbake::cli
