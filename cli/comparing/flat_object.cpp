#include "cli/comparing/flat_object.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "cli/baked/expansion.hpp"
#include "cli/baked/object_json.hpp"
#include "cli/program/command.hpp"

namespace worldbake::cli {
namespace {

std::string list_of(std::initializer_list<float> numbers) {
  return fmt::format("[{}]", fmt::join(numbers, ", "));
}

/// Empty for a collection.
std::string scalar_text(const Value& value, const Names& names) {
  if (const auto text = value.as_string()) {
    return value.kind() == Kind::string ? fmt::format("{:?}", *text) : std::string(*text);
  }
  if (const auto id = value.as_id()) {
    return value.kind() == Kind::prefab ? names.bare_text_of(*id) : names.text_of(*id);
  }
  switch (value.kind()) {
    case Kind::null:
      return "null";
    case Kind::boolean:
      return *value.as_bool() ? "true" : "false";
    case Kind::f32:
      return fmt::format("{}", static_cast<float>(*value.as_double()));
    case Kind::f64:
      return fmt::format("{}", *value.as_double());
    case Kind::u64:
      return std::to_string(*value.as_uint());
    case Kind::vec2:
      return list_of({value.as_vec2()->x, value.as_vec2()->y});
    case Kind::vec3:
      return list_of({value.as_vec3()->x, value.as_vec3()->y, value.as_vec3()->z});
    case Kind::vec4:
    case Kind::quat: {
      const auto [x, y, z, w] =
          value.as_vec4() ? *value.as_vec4() : std::bit_cast<Vec4>(*value.as_quat());
      return list_of({x, y, z, w});
    }
    case Kind::color:
      return color_text(*value.as_color());
    default:
      return value.as_int() ? std::to_string(*value.as_int()) : "";
  }
}

// Fields and flags are sorted, since their order in memory is no part of the value.
std::string text_of(const Value& value, const Names& names, Expansion& expansion,
                    std::size_t depth) {
  expansion.count(depth);
  if (std::string text = scalar_text(value, names); !text.empty()) {
    return text;
  }
  const bool has_keys = value.kind() != Kind::list && value.kind() != Kind::flags;
  std::vector<std::string> parts;
  for (std::size_t index = 0, count = value.size(); index < count; ++index) {
    if (value.kind() != Kind::flags) {
      parts.push_back(fmt::format("{}{}{}", value.name_at(index), has_keys ? ": " : "",
                                  text_of(value.at(index), names, expansion, depth + 1)));
    } else if (*value.at(index).as_bool()) {
      parts.emplace_back(value.name_at(index));
    }
  }
  if (value.kind() != Kind::list) {
    std::ranges::sort(parts);
  }
  return has_keys ? fmt::format("{{{}}}", fmt::join(parts, ", "))
                  : fmt::format("[{}]", fmt::join(parts, ", "));
}

void add_value(const std::string& path, const Value& value, const Names& names,
               Expansion& expansion, std::size_t depth, FlatObject& flat) {
  expansion.count(depth);
  const bool has_keys =
      value.kind() == Kind::object || value.kind() == Kind::structure || value.kind() == Kind::map;
  const std::size_t count = has_keys ? value.size() : 0;
  if (count == 0 && value.kind() != Kind::object) {
    flat[path] = text_of(value, names, expansion, depth);
  }
  for (std::size_t index = 0; index < count; ++index) {
    const std::string_view name = value.name_at(index);
    const bool is_plain = !name.empty() && name.find_first_of(".\"\n") == std::string_view::npos;
    add_value(is_plain ? fmt::format("{}.{}", path, name) : fmt::format("{}.{:?}", path, name),
              value.at(index), names, expansion, depth + 1, flat);
  }
}

}  // namespace

FlatObject flatten(const Object& object, std::string_view chunk, const Names& names) {
  const Position position = shortest_position(object);
  const Quat rotation = object.rotation();
  const Vec3 scale = object.scale();
  std::vector<std::string> tags;
  for (const Id tag : object.tags()) {
    tags.push_back(names.text_of(tag));
  }
  std::ranges::sort(tags);
  FlatObject flat{
      {"type", std::string(object.type_name())},
      {"chunk", std::string(chunk)},
      {"parent", object.parent() ? names.bare_text_of(object.parent()) : "null"},
      {"position", fmt::format("[{}, {}, {}]", position.x, position.y, position.z)},
      {"rotation", list_of({rotation.x, rotation.y, rotation.z, rotation.w})},
      {"scale", list_of({scale.x, scale.y, scale.z})},
      {"radius", fmt::format("{}", object.radius())},
      {"tags", fmt::format("[{}]", fmt::join(tags, ", "))},
      {"dormant", object.is_dormant() ? "true" : "false"},
  };
  Expansion expansion(object);
  add_value("fields", object.fields(), names, expansion, 0, flat);
  for (std::size_t index = 0; index < object.component_count(); ++index) {
    const Value component = object.component_at(index);
    add_value(fmt::format("components.{}", component.type_name()), component, names, expansion, 0,
              flat);
  }
  return flat;
}

}  // namespace worldbake::cli
