#include "cli/baked/leaf_values.hpp"

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "cli/baked/landscape.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {

using detail::Category;

std::vector<float> coordinates_of(const Value& value) {
  if (const std::optional<Vec2> vector = value.as_vec2()) {
    return {vector->x, vector->y};
  }
  if (const std::optional<Vec3> vector = value.as_vec3()) {
    return {vector->x, vector->y, vector->z};
  }
  if (const std::optional<Vec4> vector = value.as_vec4()) {
    return {vector->x, vector->y, vector->z, vector->w};
  }
  if (const std::optional<Quat> turn = value.as_quat()) {
    return {turn->x, turn->y, turn->z, turn->w};
  }
  return {};
}

std::string color_text(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a);
}

std::vector<std::string_view> names_of_set_flags(const Value& flags) {
  std::vector<std::string_view> names;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    if (*flags.at(index).as_bool()) {
      names.push_back(flags.name_at(index));
    }
  }
  return names;
}

void write_floats(JsonWriter& json, std::span<const float> numbers) {
  json.begin_array();
  for (const float number : numbers) {
    json.number(number);
  }
  json.end_array();
}

bool write_leaf(JsonWriter& json, const Value& value) {
  switch (detail::category_of(value.kind())) {
    case Category::null:
      json.null();
      return true;
    case Category::boolean:
      json.boolean(*value.as_bool());
      return true;
    case Category::signed_integer:
      json.number(*value.as_int());
      return true;
    case Category::unsigned_integer:
      json.number(*value.as_uint());
      return true;
    case Category::real:
      value.kind() == Kind::f32 ? json.number(static_cast<float>(*value.as_double()))
                                : json.number(*value.as_double());
      return true;
    case Category::text:
    case Category::enumeration:
      json.text(*value.as_string());
      return true;
    case Category::vector:
    case Category::quat:
      write_floats(json, coordinates_of(value));
      return true;
    case Category::color:
      json.text(color_text(*value.as_color()));
      return true;
    case Category::flags:
    case Category::record:
    case Category::link:
    case Category::list:
    case Category::map:
    case Category::optional:
      break;
  }
  return false;
}

std::string leaf_text(const Value& value) {
  if (const std::optional<detail::Bytes> bulk = bulk_of(value)) {
    return fmt::format("{}, hash {:016x}", baker::counted(bulk->size(), "byte"),
                       detail::hash(*bulk));
  }
  switch (detail::category_of(value.kind())) {
    case Category::null:
      return "null";
    case Category::boolean:
      return *value.as_bool() ? "true" : "false";
    case Category::signed_integer:
      return std::to_string(*value.as_int());
    case Category::unsigned_integer:
      return std::to_string(*value.as_uint());
    case Category::real:
      return value.kind() == Kind::f32 ? fmt::format("{}", static_cast<float>(*value.as_double()))
                                       : fmt::format("{}", *value.as_double());
    case Category::text:
      return fmt::format("{:?}", *value.as_string());
    case Category::enumeration:
      return std::string(*value.as_string());
    case Category::color:
      return color_text(*value.as_color());
    case Category::vector:
    case Category::quat:
    case Category::flags:
    case Category::record:
    case Category::link:
    case Category::list:
    case Category::map:
    case Category::optional:
      break;
  }
  return {};
}

}  // namespace worldbake::cli
