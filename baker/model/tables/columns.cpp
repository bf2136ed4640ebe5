#include "baker/model/tables/columns.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/base/text/unicode.hpp"
#include "baker/input/csv/csv_reader.hpp"

namespace worldbake::baker {
namespace {

struct ObjectKeyColumn {
  std::string_view name;
  Column::Item item = Column::Item::word;
  Column::Shape shape = Column::Shape::single;
  bool needs_prefix = false;  ///< The column is written as `object.` and its name.
};

constexpr ObjectKeyColumn object_key_columns[] = {
    {"id"},
    {"type"},
    {"prefab"},
    {"x", Column::Item::real},
    {"y", Column::Item::real},
    {"z", Column::Item::real},
    {"rotation", Column::Item::real, Column::Shape::single_or_list},
    {"scale", Column::Item::real, Column::Shape::single_or_list},
    {"tags", Column::Item::word, Column::Shape::list},
    {"parent", Column::Item::word, Column::Shape::single, true},
    {"layer", Column::Item::word, Column::Shape::single, true},
    {"on", Column::Item::word, Column::Shape::single, true},
    {"radius", Column::Item::real, Column::Shape::single, true},
    {"dormant", Column::Item::boolean, Column::Shape::single, true},
    {"was", Column::Item::word, Column::Shape::list, true}};

std::optional<Column> find_object_key(std::string_view name, bool has_prefix) {
  for (const ObjectKeyColumn& each : object_key_columns) {
    if (equal_ignoring_case(name, each.name) && (has_prefix || !each.needs_prefix)) {
      Column column{{std::string(each.name)}, each.item, each.shape};
      if (each.name.size() == 1) {
        column.keys.insert(column.keys.begin(), "position");
      }
      return column;
    }
  }
  return std::nullopt;
}

void take_form(const Type& type, Column& column) {
  switch (type.category()) {
    case Category::optional:
      return take_form(type.item(), column);
    case Category::list:
      take_form(type.item(), column);
      column.shape =
          column.shape == Column::Shape::single ? Column::Shape::list : Column::Shape::mapping;
      break;
    case Category::text:
      column.item = Column::Item::text;
      break;
    case Category::boolean:
      column.item = Column::Item::boolean;
      break;
    case Category::signed_integer:
    case Category::unsigned_integer:
      column.item = Column::Item::integer;
      break;
    case Category::real:
      column.item = Column::Item::real;
      break;
    case Category::vector:
    case Category::quat:
      column.item = Column::Item::real;
      column.shape = Column::Shape::single_or_list;
      break;
    case Category::flags:
      column.shape = Column::Shape::list;
      break;
    case Category::record:
    case Category::map:
      column.shape = Column::Shape::mapping;
      break;
    case Category::null:
    case Category::color:
    case Category::enumeration:
    case Category::link:
      break;
  }
}

std::vector<std::string_view> parts_of(std::string_view name) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= name.size();) {
    const std::size_t end = std::min(name.find('.', start), name.size());
    parts.push_back(name.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

}  // namespace

ColumnFinder::ColumnFinder(const Schema& schema) {
  for (const Type* type : schema.records) {
    if (type->kind == Kind::object) {
      object_types_.push_back(type);
    } else if (type->body) {
      structs_.emplace(case_folded(type->name), std::pair(std::string_view(type->name), type));
    }
  }
}

const ColumnFinder::Members& ColumnFinder::fields_of(const Type& type) const {
  const auto [found, is_new] = fields_.try_emplace(&type);
  for (const Field* field : is_new ? type.fields : std::vector<Field*>()) {
    found->second.emplace(case_folded(field->name), std::pair(field->name, field->type));
    for (const Mention& earlier : field->earlier_names) {
      found->second.emplace(case_folded(earlier.name), std::pair(earlier.name, field->type));
    }
  }
  return found->second;
}

// A member's own name may have dots, so the longest name that fits is taken. Among names that
// differ only in case, the header has to have the very one.
std::optional<Column> ColumnFinder::find_member(Parts parts, const Members& members,
                                                Column outer) const {
  for (std::size_t count = parts.size(); count > 0; --count) {
    const std::string name = fmt::format("{}", fmt::join(parts.first(count), "."));
    const auto [first, last] = members.equal_range(case_folded(name));
    const auto found =
        std::distance(first, last) == 1 ? first : std::find_if(first, last, [&](const auto& each) {
          return each.second.first == name;
        });
    if (found != last) {
      const auto [spelling, type] = found->second;
      outer.keys.emplace_back(spelling);
      // A field whose declaration is wrong has been reported already.
      return type != nullptr ? find_inside(parts.subspan(count), *type, std::move(outer)) : outer;
    }
  }
  return std::nullopt;
}

std::optional<Column> ColumnFinder::find_inside(Parts parts, const Type& type, Column outer) const {
  const Type& held = type.required();
  if (parts.empty()) {
    take_form(held, outer);
    return outer;
  }
  if (held.category() == Category::record) {
    return find_member(parts, fields_of(held), std::move(outer));
  }
  if (held.category() == Category::map) {
    outer.keys.emplace_back(parts[0]);
    return find_inside(parts.subspan(1), held.item(), std::move(outer));
  }
  const std::string axis = case_folded(parts[0]);
  if (held.category() != Category::vector || parts.size() > 1 || axis.size() != 1 ||
      std::string_view("xyzw").find(axis) >= held.size / sizeof(float)) {
    return std::nullopt;
  }
  outer.keys.push_back(axis);
  outer.item = Column::Item::real;
  return outer;
}

std::optional<Column> ColumnFinder::find_field(Parts parts, const Type* type) const {
  for (const Type* each : type != nullptr ? std::span(&type, 1) : std::span(object_types_)) {
    if (std::optional<Column> column = find_member(parts, fields_of(*each), {{"fields"}})) {
      return column;
    }
  }
  return std::nullopt;
}

std::optional<Column> ColumnFinder::find(std::string_view name, const Type* type) const {
  name = trim_cell(name);
  const std::vector<std::string_view> all =
      name.size() <= limits::column_name_bytes ? parts_of(name) : std::vector<std::string_view>();
  if (all.empty() || all.size() > limits::nesting / 2) {
    return std::nullopt;
  }
  const Parts parts = all;
  const auto has_prefix = [&](std::string_view word) {
    return parts.size() > 1 && equal_ignoring_case(parts[0], word);
  };
  std::optional<Column> column = find_field(parts, type);
  if (std::optional<Column> key = find_object_key(name, false)) {
    key->is_ambiguous = column && type != nullptr;
    return key;
  }
  column = column ? column : find_member(parts, structs_, {{"components"}});
  if (!column && has_prefix("object")) {
    return find_object_key(name.substr(parts[0].size() + 1), true);
  }
  if (!column && has_prefix("components")) {
    return find_member(parts.subspan(1), structs_, {{"components"}});
  }
  return !column && has_prefix("fields") ? find_field(parts.subspan(1), type) : column;
}

std::string ColumnFinder::hint_for(std::string_view name, const Type* type) const {
  Suggestion suggestion(name);
  for (const ObjectKeyColumn& each : object_key_columns) {
    if (each.needs_prefix && equal_ignoring_case(name, each.name)) {
      return fmt::format("; did you mean 'object.{}'?", each.name);
    }
    suggestion.consider(each.needs_prefix ? "" : each.name);
  }
  for (const Type* each : type != nullptr ? std::span(&type, 1) : std::span(object_types_)) {
    for (const Field* field : each->fields) {
      suggestion.consider(field->name);
      for (const Field* inner :
           field->type != nullptr ? field->type->required().fields : std::vector<Field*>()) {
        suggestion.consider(fmt::format("{}.{}", field->name, inner->name));
      }
    }
  }
  return suggestion.hint();
}

}  // namespace worldbake::baker
