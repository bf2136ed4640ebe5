#include "baker/editors/tiled/property_reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"
#include "baker/editors/content/limits.hpp"

namespace worldbake::baker::editors::tiled {

void PropertyReader::read(Thing& thing, std::string_view use,
                          std::span<const PropertyNodes> sources) {
  filled_in_before_ = filled_in_;
  merge(thing.properties, {project_.members_of(thing.class_name, use), std::nullopt}, 0);
  for (const PropertyNodes& nodes : sources) {
    merge(thing.properties, nodes, 0);
  }
}

void PropertyReader::describe(Thing& thing, std::string_view use, const Record& record) {
  thing.place = record.location();
  thing.name = record.text("name");
  thing.class_name = record.text("class");
  thing.class_place = record.location_of("class");
  read(thing, use, std::array{PropertyNodes::of(record)});
}

Properties PropertyReader::of_project() {
  Thing project;
  if (project_.root()) {
    describe(project, "project", *project_.root());
  }
  return std::move(project.properties);
}

void PropertyReader::count_filled_in(std::size_t values, Location place) {
  filled_in_ += values;
  if (filled_in_ > limits::filled_in_for_map) {
    throw Damage{place,
                 "with its tilesets, classes and templates filled in, a map is past the limit of " +
                     counted(limits::filled_in_for_map, "value")};
  }
}

PropertyReader::Written PropertyReader::written_in(const Record& property) {
  // Maps spell the key one way, and projects the other.
  return {property.location_of("value"), property.text("type", "string"),
          property.text("propertytype", property.text("propertyType")), property.find("value"),
          property.find("properties")};
}

void PropertyReader::check_type_is_known(const Written& written) const {
  if (!written.custom_type.empty() && !project_.has_property_type(written.custom_type)) {
    context_.warn_once(
        Warning::unknown_type, written.place,
        fmt::format("{} the type {}, so its defaults and the names of its values are missing",
                    project_.root() ? "the Tiled project does not define"
                                    : "no Tiled project in or above this folder defines",
                    quote(written.custom_type)));
  }
}

void PropertyReader::merge(Properties& properties, const PropertyNodes& nodes, std::size_t depth) {
  if (!nodes.values) {
    return;
  }
  for (const Node item : nodes.values->items()) {
    const Record property(item, "a property");
    set(property_named(properties, property.required("name")), written_in(property), depth);
  }
  for (const auto [name, value] : nodes.values->entries()) {
    const std::optional<Node> type = nodes.types ? nodes.types->find(name.text()) : std::nullopt;
    set(property_named(properties, name),
        {value.location(), type ? type->text() : "", "", value, std::nullopt}, depth);
  }
}

void PropertyReader::set(Property& property, const Written& written, std::size_t depth) {
  count_filled_in(1, written.place);
  if (depth > limits::class_nesting) {
    throw Damage{written.place,
                 fmt::format("classes nest past the limit of {} here; does one hold itself?",
                             limits::class_nesting)};
  }
  if (filled_in_ - filled_in_before_ > limits::filled_in_for_one) {
    throw Damage{written.place, "with its classes filled in, one thing is past the limit of " +
                                    counted(limits::filled_in_for_one, "value")};
  }
  check_type_is_known(written);
  property.place = written.place;
  const bool is_untyped = written.type.empty();
  if (written.type == "class" || (written.value && written.value->is_mapping())) {
    set_class_value(property, written, depth);
    return;
  }
  // In JSON the members of a class value have no type of their own, so each keeps the type that its
  // class gives it.
  if (!is_untyped) {
    property.kind = kind_named(written.type);
    property.custom_type = written.custom_type;
  }
  property.members.clear();
  property.json.reset();
  if (written.type == "list" || (written.value && written.value->is_sequence())) {
    set_list(property, written, depth);
  } else if (!written.value || written.value->is_null()) {
    property.text = {};
    property.is_set = property.kind == PropertyKind::text;
  } else if (const std::optional<Record> type = project_.find_enum(property.custom_type)) {
    set_enum(property, *type, *written.value);
    count_filled_in(property.members.size(), written.place);
  } else if (property.kind == PropertyKind::unknown || property.kind >= PropertyKind::point) {
    set_from_json(property, *written.value, PropertyKind::integer);
  } else {
    set_single(property, written.value->text());
  }
}

// A class value replaces the one that it overrides. The members that it leaves out come from its
// class.
void PropertyReader::set_class_value(Property& property, const Written& written,
                                     std::size_t depth) {
  if (!written.type.empty()) {
    property.custom_type = written.custom_type;
  }
  property.kind = PropertyKind::record;
  property.is_set = true;
  property.json.reset();
  property.members.clear();
  merge(property.members, {project_.members_of(property.custom_type, "property"), std::nullopt},
        depth + 1);
  merge(property.members, {written.members ? written.members : written.value, std::nullopt},
        depth + 1);
}

void PropertyReader::set_list(Property& property, const Written& written, std::size_t depth) {
  property.kind = PropertyKind::list;
  property.item_kind = PropertyKind::unknown;
  property.is_set = true;
  if (!written.value) {
    return;
  }
  for (const Node item : written.value->items()) {
    set(property.members.emplace_back(),
        item.is_mapping() ? written_in(Record(item, "an item"))
                          : Written{item.location(), "", "", item, std::nullopt},
        depth + 1);
  }
}

void take_class(Thing& thing, const Record& record) {
  for (const char* key : {"type", "class"}) {
    if (thing.class_name.empty() && !record.text(key).empty()) {
      thing.class_name = record.text(key);
      thing.class_place = record.location_of(key);
    }
  }
}

}  // namespace worldbake::baker::editors::tiled
