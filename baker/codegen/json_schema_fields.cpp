#include <cmath>

#include <fmt/format.h>

#include "baker/base/support/ascii.hpp"
#include "baker/codegen/json_schema_parts.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

/// A scalar is a string, unless JSON would spell a bool or an ordinary number in the same way.
Json json_of_scalar(std::string_view text) {
  if (text == "true" || text == "false") {
    return text == "true";
  }
  const auto [number, fault] = parse_real<double>(text);
  const bool is_plain_zero = text.find_first_not_of("-0.") == std::string_view::npos;
  const bool is_ordinary = fault == NumberFault::none && (is_plain_zero || std::isnormal(number));
  return is_ordinary && text == trim(text) && Json::accept(text) ? Json::parse(text) : Json(text);
}

Json json_of_node(Node node) {
  if (node.is_null() || node.is_scalar()) {
    return node.is_null() ? Json() : json_of_scalar(node.text());
  }
  Json collection = node.is_mapping() ? Json::object() : Json::array();
  for (const auto [key, value] : node.entries()) {
    collection[std::string(key.text())] = json_of_node(value);
  }
  for (const Node item : node.items()) {
    collection.push_back(json_of_node(item));
  }
  return collection;
}

/// A value for a tooltip. A number keeps its spelling, since it may be a string such as `1.10`.
std::string tooltip_text(Node node) {
  const Json value = json_of_node(node);
  return value.is_number() ? std::string(node.text()) : value.dump();
}

Json or_null(const Json& schema) {
  return {{"anyOf", Json::array({schema, Json::object({{"type", "null"}})})}};
}

Json integer_schema(const Type& type, const Field& field) {
  const auto [least, most] = range_of(type, field);
  Json schema = based_on("integer");
  schema["minimum"] = json_of(least);
  schema["maximum"] = json_of(most);
  return schema;
}

Json real_schema(const Field& field) {
  Json schema = based_on("number");
  for (const auto& [key, bound] : {std::pair("minimum", field.min), {"maximum", field.max}}) {
    // The bound is given as written, and not as an f32, since a validator does not round either.
    if (bound && std::isfinite(bound->real)) {
      schema[key] = parse_real<double>(bound->text).value;
    }
  }
  return schema;
}

Json vector_schema(const Type& type, const Field& field) {
  const std::size_t count = type.size / sizeof(float);
  Json schema{{"type", Json::array({"array", "object"})},
              {"items", real_schema(field)},
              {"minItems", count},
              {"maxItems", count},
              {"additionalProperties", false}};
  for (const char letter : std::string_view("xyzw", count)) {
    const std::string axis(1, letter);
    schema["properties"][axis] = real_schema(field);
    schema["required"].push_back(axis);
  }
  return schema;
}

Json value_schema(const Type& type, const Field& field) {
  switch (type.category()) {
    case Category::boolean:
      return based_on("bool");
    case Category::signed_integer:
    case Category::unsigned_integer:
      return integer_schema(type, field);
    case Category::real:
      return real_schema(field);
    case Category::text:
      return based_on("text");
    case Category::vector:
      return vector_schema(type, field);
    case Category::quat:
      return based_on("rotation");
    case Category::color:
      return based_on("color");
    case Category::enumeration:
    case Category::link:
      return based_on(type.kind == Kind::ref ? "text" : definition_of(type));
    case Category::record: {
      Json schema = based_on(definition_of(type));
      schema["type"] = "object";
      return schema;
    }
    case Category::flags: {
      const Json flag = reference_to(definition_of(type));
      return {{"anyOf", Json::array({flag, Json::object({{"type", "array"}, {"items", flag}})})}};
    }
    case Category::list:
      return {{"type", Json::array({"array", "null"})},
              {"items", value_schema(type.item(), field)}};
    case Category::map:
      return {{"type", Json::array({"object", "null"})},
              {"additionalProperties", or_null(value_schema(type.item(), field))}};
    case Category::optional:
      return or_null(value_schema(type.item(), field));
    case Category::null:
      break;
  }
  return Json::object();
}

/// Finds `section.field` in the declaration of a type, or of the nearest base that has it.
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
         (field.is_saved ? ", saved" : "") + (field.is_hard ? ", hard" : "") +
         (field.is_on_demand ? ", on demand" : "");
}

Json field_schema(const Type& record, const Field& field) {
  Json schema = value_schema(*field.type, field);
  const Kind kind = field.type->required().kind;
  // A map's length is not checked, because some of its entries may be removals.
  if (field.max_length && kind != Kind::map) {
    schema[kind == Kind::list ? "maxItems" : "maxLength"] = *field.max_length;
  }
  const std::string_view doc = field.doc.empty() ? field.type->innermost().doc : field.doc;
  std::string tooltip =
      fmt::format("{}{}{}{}.", doc, doc.empty() ? "" : "\n\n", field.type->name, limits_of(field));
  const std::optional<Node> changed = find_inherited(record, "defaults", field);
  if (const std::optional<Node> value = changed ? changed : field.default_value) {
    schema["default"] = json_of_node(*value);
    tooltip += " Default: " + tooltip_text(*value);
  }
  const std::optional<Node> declaration = find_inherited(record, "fields", field);
  if (const std::optional<Node> hints = declaration ? declaration->find("editor") : std::nullopt) {
    schema["editor"] = json_of_node(*hints);
    tooltip += "\n\nEditor: " + tooltip_text(*hints);
  }
  schema["description"] = tooltip;
  return schema;
}

}  // namespace

Json schema_of_fields(const Type& record) {
  Json fields = Json::object();
  for (const Field* field : record.fields) {
    Json schema = field_schema(record, *field);
    fields[std::string(field->name)] = schema;
    schema["deprecationMessage"] = fmt::format("This is now called {}.", field->name);
    for (const Mention& earlier : field->earlier_names) {
      fields[std::string(earlier.name)] = schema;
    }
  }
  Json schema{{"type", Json::array({"object", "null"})},
              {"properties", fields},
              {"additionalProperties", false}};
  if (!record.doc.empty()) {
    schema["description"] = record.doc;
  }
  return schema;
}

}  // namespace worldbake::baker
