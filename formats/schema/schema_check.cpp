#include "formats/schema/schema_check.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "formats/schema/kinds.hpp"

namespace worldbake::detail {
namespace {

bool has_shape(const TypeRecord& type, Shape shape) {
  return Shape{type.size, type.alignment} == shape;
}

/// The checks that need no other type to have been checked.
bool is_valid_alone(const SchemaView& schema, const TypeRecord& type) {
  return is_known(type.kind) && is_known(type.resource_kind) &&
         type.name.fits(schema.text.size()) && std::has_single_bit(type.alignment) &&
         type.alignment <= 8 && type.size % type.alignment == 0 &&
         (type.size != 0 || type.kind == Kind::object) && type.depth <= max_struct_depth + 1 &&
         (type.element == no_index || type.element < schema.types.size());
}

bool has_valid_constants(const SchemaView& schema, const TypeRecord& type) {
  if (!type.members.fits(schema.constants.size())) {
    return false;
  }
  std::int64_t previous = type.kind == Kind::flags ? -1 : INT64_MIN;
  for (const ConstantRecord& constant : type.members.of(schema.constants)) {
    const bool follows =
        type.kind == Kind::flags ? constant.value == previous + 1 : constant.value > previous;
    if (!follows || !constant.name.fits(schema.text.size())) {
      return false;
    }
    previous = constant.value;
  }
  return true;
}

bool has_valid_fields(const SchemaView& schema, const TypeRecord& type, std::uint64_t used) {
  if (!type.members.fits(schema.fields.size())) {
    return false;
  }
  for (const FieldRecord& field : type.members.of(schema.fields)) {
    if (field.type >= schema.types.size() || !field.name.fits(schema.text.size())) {
      return false;
    }
    const TypeRecord& held = schema.types[field.type];
    if (held.kind == Kind::object || held.depth >= type.depth || held.alignment > type.alignment ||
        field.offset < used || field.offset % held.alignment != 0) {
      return false;
    }
    used = std::uint64_t{field.offset} + held.size;
  }
  return used <= type.size;
}

/// Bases come first, and each type's base is the nearest earlier type whose family includes it.
bool is_valid_object(const SchemaView& schema, std::uint32_t index) {
  const TypeRecord& type = schema.types[index];
  const std::uint64_t family_end = std::uint64_t{index} + type.family_size;
  if (type.family_size == 0 || family_end > schema.types.size()) {
    return false;
  }
  for (std::uint64_t child = index + 1; child < family_end;) {
    const TypeRecord& derived = schema.types[static_cast<std::size_t>(child)];
    child += derived.family_size;
    if (derived.kind != Kind::object || derived.element != index || derived.family_size == 0 ||
        child > family_end) {
      return false;
    }
  }
  const TypeRecord* base = schema.element_of(type);
  if (base == nullptr) {
    return has_valid_fields(schema, type, 0);
  }
  return type.element < index && base->kind == Kind::object && base->alignment <= type.alignment &&
         has_valid_fields(schema, type, base->size);
}

bool is_map_entry(const SchemaView& schema, const TypeRecord& type) {
  if (type.kind != Kind::structure || type.members.count != 2 ||
      !has_valid_fields(schema, type, 0)) {
    return false;
  }
  const FieldRecord& key = schema.fields[type.members.first];
  return key.offset == 0 && schema.types[key.type].kind == Kind::string;
}

bool is_valid_container(const SchemaView& schema, const TypeRecord& type) {
  const TypeRecord* element = schema.element_of(type);
  if (element == nullptr || element->kind == Kind::object) {
    return false;
  }
  if (type.kind == Kind::optional) {
    const Kind stored = is_optional_in_place(element->kind) ? element->kind : Kind::optional;
    return element->kind != Kind::optional && has_shape(type, shape_of(stored));
  }
  return has_shape(type, shape_of(type.kind)) &&
         (type.kind == Kind::list || is_map_entry(schema, *element));
}

bool is_valid_type(const SchemaView& schema, std::uint32_t index) {
  const TypeRecord& type = schema.types[index];
  switch (category_of(type.kind)) {
    case Category::record:
      return type.kind == Kind::object
                 ? is_valid_object(schema, index)
                 : type.element == no_index && has_valid_fields(schema, type, 0);
    case Category::enumeration:
      return has_shape(type, shape_of(type.kind)) && has_valid_constants(schema, type);
    case Category::flags:
      return type.members.count <= most_flags &&
             has_shape(type, shape_of_flags(type.members.count)) &&
             has_valid_constants(schema, type);
    case Category::list:
    case Category::map:
    case Category::optional:
      return type.members.count == 0 && is_valid_container(schema, type);
    case Category::null:
    case Category::boolean:
    case Category::signed_integer:
    case Category::unsigned_integer:
    case Category::real:
    case Category::text:
    case Category::vector:
    case Category::quat:
    case Category::color:
    case Category::link:
      break;
  }
  return type.members.count == 0 && has_shape(type, shape_of(type.kind));
}

bool has_valid_keys(const SchemaView& schema) {
  const auto names_its_type = [&](const TypeKey& key) {
    return key.type < schema.types.size() && schema.types[key.type].name_hash == key.name_hash;
  };
  return schema.keys.size() == schema.types.size() &&
         std::ranges::all_of(schema.keys, names_its_type) &&
         std::ranges::adjacent_find(schema.keys, std::ranges::greater_equal(),
                                    &TypeKey::name_hash) == schema.keys.end();
}

}  // namespace

bool is_valid(const SchemaView& schema) {
  std::uint64_t members = 0;
  for (const TypeRecord& type : schema.types) {
    members += type.members.count;
    if (!is_valid_alone(schema, type)) {
      return false;
    }
  }
  if (members > schema.fields.size() + schema.constants.size()) {
    return false;
  }
  for (std::uint32_t index = 0; index < schema.types.size(); ++index) {
    if (!is_valid_type(schema, index)) {
      return false;
    }
  }
  return has_valid_keys(schema);
}

}  // namespace worldbake::detail
