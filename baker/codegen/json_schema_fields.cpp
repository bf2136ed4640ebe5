#include "baker/codegen/json_schema_fields.hpp"

#include <cmath>

#include <fmt/core.h>

#include "baker/codegen/json_schema_names.hpp"
#include "baker/codegen/json_text.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

JsonObject all_of(std::string_view definition) {
  return JsonObject().add("allOf", json_list({reference_to(definition)}));
}

JsonObject any_of(const std::string& one, const std::string& other) {
  return JsonObject().add("anyOf", json_list({one, other}));
}

JsonObject or_null(const JsonObject& schema) {
  return any_of(schema.text(), R"({"type": "null"})");
}

JsonObject integer_schema(const Type& type, const Field& field) {
  const std::uint64_t all_ones = ~std::uint64_t{0} >> (64 - 8 * type.size);
  const bool is_signed = detail::is_signed_integer(type.kind);
  Integer least = is_signed ? Integer{true, all_ones / 2 + 1} : Integer();
  Integer most{false, is_signed ? all_ones / 2 : all_ones};
  least = field.min ? std::max(least, field.min->whole) : least;
  most = field.max ? std::min(most, field.max->whole) : most;
  const auto text = [](Integer number) {
    return fmt::format("{}{}", number.is_negative ? "-" : "", number.magnitude);
  };
  return all_of("integer").add("minimum", text(least)).add("maximum", text(most));
}

JsonObject real_schema(const Field& field) {
  JsonObject schema = all_of("number");
  for (const auto& [key, bound] : {std::pair("minimum", field.min), {"maximum", field.max}}) {
    // As written, not as rounded to an f32, since a validator does not round the value either.
    if (bound && std::isfinite(bound->real)) {
      schema.add(key, fmt::format("{}", parse_real<double>(bound->text).value));
    }
  }
  return schema;
}

JsonObject vector_schema(const Type& type, const Field& field) {
  const std::string number = real_schema(field).text();
  JsonObject parts;
  std::vector<std::string> axes;
  for (const char axis : std::string_view("xyzw", type.size / sizeof(float))) {
    parts.add({&axis, 1}, number);
    axes.push_back(json_string({&axis, 1}));
  }
  return JsonObject()
      .add("type", R"(["array", "object"])")
      .add("items", number)
      .add("minItems", std::to_string(axes.size()))
      .add("maxItems", std::to_string(axes.size()))
      .add("properties", parts.text())
      .add("required", json_list(axes))
      .add("additionalProperties", "false");
}

JsonObject value_schema(const Type& type, const Field& field) {
  switch (type.kind) {
    case Kind::boolean:
      return all_of("bool");
    case Kind::f32:
    case Kind::f64:
      return real_schema(field);
    case Kind::vec2:
    case Kind::vec3:
    case Kind::vec4:
      return vector_schema(type, field);
    case Kind::quat:
      return all_of("rotation");
    case Kind::color:
      return all_of("color");
    case Kind::string:
    case Kind::ref:
      return all_of("text");
    case Kind::enumeration:
    case Kind::prefab:
    case Kind::resource:
      return all_of(definition_of(type));
    case Kind::structure:
      return all_of(definition_of(type)).add("type", R"("object")");
    case Kind::flags: {
      const std::string flag = reference_to(definition_of(type));
      return any_of(flag, JsonObject().add("type", R"("array")").add("items", flag).text());
    }
    case Kind::optional:
      return or_null(value_schema(type.item(), field));
    case Kind::list:
      return JsonObject()
          .add("type", R"(["array", "null"])")
          .add("items", value_schema(type.item(), field).text());
    case Kind::map:
      return JsonObject()
          .add("type", R"(["object", "null"])")
          .add("additionalProperties", or_null(value_schema(type.item(), field)).text());
    default:
      return integer_schema(type, field);
  }
}

/// What `section.field` is in the declaration of a type or of the nearest base that has it.
std::optional<Node> find_inherited(const Type& record, const char* section, const Field& field) {
  for (const Type* type = &record; type != nullptr; type = type->element) {
    const std::optional<Node> entries = type->body->find(section);
    if (const std::optional<Node> found = entries ? entries->find(field.name) : std::nullopt) {
      return found;
    }
  }
  return std::nullopt;
}

std::string limits_of(const Field& field) {
  return (field.min ? fmt::format(", at least {}", field.min->text) : "") +
         (field.max ? fmt::format(", at most {}", field.max->text) : "") +
         (field.max_length ? fmt::format(", of length {} at most", *field.max_length) : "") +
         (field.is_saved ? ", saved" : "") + (field.is_hard ? ", hard" : "");
}

JsonObject field_schema(const Type& record, const Field& field) {
  JsonObject schema = value_schema(*field.type, field);
  const Kind kind = field.type->required().kind;
  if (field.max_length && kind != Kind::map) {  // A map's entries may be removals.
    schema.add(kind == Kind::list ? "maxItems" : "maxLength", std::to_string(*field.max_length));
  }
  const std::string_view doc = field.doc.empty() ? field.type->innermost().doc : field.doc;
  std::string tooltip =
      fmt::format("{}{}{}{}.", doc, doc.empty() ? "" : "\n\n", field.type->name, limits_of(field));
  const std::optional<Node> changed = find_inherited(record, "defaults", field);
  if (const std::optional<Node> value = changed ? changed : field.default_value) {
    schema.add("default", json_of(*value));
    tooltip += " Default: " + json_of(*value);
  }
  const std::optional<Node> declaration = find_inherited(record, "fields", field);
  if (const std::optional<Node> hints = declaration ? declaration->find("editor") : std::nullopt) {
    schema.add("editor", json_of(*hints));
    tooltip += "\n\nEditor: " + json_of(*hints);
  }
  return schema.add("description", json_string(tooltip));
}

}  // namespace

std::string schema_of_fields(const Type& record) {
  JsonObject fields;
  for (const Field* field : record.fields) {
    const JsonObject schema = field_schema(record, *field);
    fields.add(field->name, schema.text());
    for (const Mention& earlier : field->earlier_names) {
      const std::string advice = json_string(fmt::format("This is now called {}.", field->name));
      fields.add(earlier.name, JsonObject(schema).add("deprecationMessage", advice).text());
    }
  }
  JsonObject schema;
  if (!record.doc.empty()) {
    schema.add("description", json_string(record.doc));
  }
  schema.add("type", R"(["object", "null"])").add("properties", fields.text());
  return schema.add("additionalProperties", "false").text();
}

}  // namespace worldbake::baker
