#include <algorithm>
#include <utility>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/editors/ldtk/project_reader.hpp"

namespace worldbake::baker::editors::ldtk {
namespace {

using KindName = std::pair<std::string_view, PropertyKind>;

constexpr KindName kind_names[] = {
    {"Bool", PropertyKind::boolean},  {"Int", PropertyKind::integer},
    {"Float", PropertyKind::real},    {"Color", PropertyKind::color},
    {"EntityRef", PropertyKind::ref}, {"FilePath", PropertyKind::file},
    {"Point", PropertyKind::point},   {"Tile", PropertyKind::record}};

/// The kind of an LDtk field type. The types that are not listed here are strings and enums.
PropertyKind kind_named(std::string_view type) {
  const auto* found = std::ranges::find(kind_names, type, &KindName::first);
  return found != std::end(kind_names) ? found->second : PropertyKind::text;
}

/// Gives an unset Tile field the members of a set one, so that a type's fields do not depend on
/// what has been filled in.
void add_tile_members(Property& tile) {
  Property member = tile;
  member.kind = PropertyKind::integer;
  for (const char* name : {"h", "tilesetUid", "w", "x", "y"}) {
    member.name = name;
    tile.members.push_back(member);
  }
}

/// Converts `property`, which holds its value as plain JSON, to the kind that its field declares.
void apply_kind(Property& property, PropertyKind kind) {
  const Node value = *property.json;
  if (!property.is_set) {
    property.kind = kind;
    if (kind == PropertyKind::record) {
      add_tile_members(property);
    }
  } else if (kind == PropertyKind::ref) {
    property.kind = kind;
    property.text = Record(value, "an entity ref").required("entityIid").text();
    property.map_iid = Record(value, "an entity ref").text("levelIid");
  } else if (kind == PropertyKind::point) {
    const Record point(value, "a point");
    property.kind = kind;
    property.members.resize(2);
    set_from_json(property.members[0], point.required("cx"), PropertyKind::real);
    set_from_json(property.members[1], point.required("cy"), PropertyKind::real);
  } else if (value.is_scalar() && kind == PropertyKind::integer) {
    property.kind = kind_of_whole_number(property.text);
  } else if (value.is_scalar() && kind != PropertyKind::record) {
    property.kind = kind;
    property.is_set = kind == PropertyKind::text || !property.text.empty();
  }
}

}  // namespace

Properties read_fields(const Record& owner) {
  constexpr std::string_view array = "Array<";
  Properties properties;
  for (const Record& field : owner.records("fieldInstances")) {
    Property& property = property_named(properties, field.required("__identifier"));
    const std::optional<Node> value = field.node().find("__value");
    if (!value) {
      throw Damage{field.location(), "'__value' is missing here"};
    }
    set_from_json(property, *value, PropertyKind::integer);
    const std::string_view type = field.text("__type");
    if (!type.starts_with(array)) {
      apply_kind(property, kind_named(type));
    } else if (value->is_sequence() || value->is_null()) {
      property.kind = PropertyKind::list;
      property.item_kind = kind_named(type.substr(array.size(), type.size() - array.size() - 1));
      for (Property& item : property.members) {
        apply_kind(item, property.item_kind);
      }
    }
  }
  return properties;
}

}  // namespace worldbake::baker::editors::ldtk
