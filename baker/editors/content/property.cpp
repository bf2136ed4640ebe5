#include "baker/editors/content/property.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/editors/content/limits.hpp"
#include "baker/input/json/compact_json.hpp"
#include "baker/input/json/json_reader.hpp"

namespace worldbake::baker::editors {
namespace {

void add_as_json(const Property& property, CompactJson& json) {
  const bool is_record = property.kind == PropertyKind::record;
  if (property.json) {
    json.add(*property.json);
  } else if (!property.is_set) {
    json.add_bare("null");
  } else if (is_record || property.kind == PropertyKind::list) {
    json.begin(is_record);
    for (const Property& member : property.members) {
      if (is_record) {
        json.add_string(member.name);
      }
      add_as_json(member, json);
    }
    json.end(is_record);
  } else if (property.kind <= PropertyKind::real || property.kind == PropertyKind::ref) {
    json.add_bare(property.text);
  } else {
    json.add_string(property.text);
  }
}

std::string as_json(const Property& property) {
  CompactJson json;
  add_as_json(property, json);
  return json.text();
}

PropertyKind kind_of_scalar(Node value, PropertyKind whole_numbers) {
  if (is_json_string(value)) {
    return PropertyKind::text;
  }
  if (is_json_bool(value)) {
    return PropertyKind::boolean;
  }
  return whole_numbers == PropertyKind::real ? whole_numbers : kind_of_whole_number(value.text());
}

}  // namespace

Property& property_named(Properties& properties, Node name) {
  if (name.text().size() > limits::property_name_bytes) {
    throw Damage{name.location(),
                 "this name is past the limit of " + counted(limits::property_name_bytes, "byte")};
  }
  auto found = std::ranges::lower_bound(properties, name.text(), {}, &Property::name);
  if (found == properties.end() || found->name != name.text()) {
    if (properties.size() == limits::properties) {
      throw Damage{name.location(), "this is past the limit of " +
                                        counted(limits::properties, "named value") +
                                        " on one thing"};
    }
    found = properties.emplace(found);
    found->name = name.text();
  }
  found->name_place = name.location();
  return *found;
}

void set_from_json(Property& property, Node value, PropertyKind whole_numbers) {
  property.place = value.location();
  property.is_set = !value.is_null();
  property.text = value.text();
  property.json = value;
  property.members.clear();
  if (value.is_scalar()) {
    property.kind = kind_of_scalar(value, whole_numbers);
  } else if (property.is_set) {
    property.kind = value.is_mapping() ? PropertyKind::record : PropertyKind::list;
  }
  for (const Node item : value.items()) {
    set_from_json(property.members.emplace_back(), item, whole_numbers);
  }
  for (const auto [key, member] : value.entries()) {
    set_from_json(property_named(property.members, key), member, whole_numbers);
  }
}

PropertyKind kind_of_whole_number(std::string_view text) {
  std::int32_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? PropertyKind::integer
                                                                  : PropertyKind::real;
}

std::string as_text(const Property& property) {
  const bool is_single =
      property.json ? property.json->is_scalar() : property.kind < PropertyKind::point;
  return is_single ? std::string(property.text) : as_json(property);
}

std::optional<Color> parse_editor_color(std::string_view text) {
  text.remove_prefix(text.starts_with('#') ? 1 : 0);
  const std::size_t alpha = text.size() == 8 ? 2 : 0;
  return parse_color(fmt::format("#{}{}", text.substr(alpha), text.substr(0, alpha)));
}

}  // namespace worldbake::baker::editors
