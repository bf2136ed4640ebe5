#include "baker/model/schema/type_names.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

/// Other names that a schema may use. The name in the table of kinds is the one that is baked.
constexpr std::pair<std::string_view, Kind> aliases[] = {{"int", Kind::i32}, {"float", Kind::f32}};

/// The names that people who know other languages write, with the name that we use for each.
constexpr std::pair<std::string_view, std::string_view> foreign_names[] = {
    {"double", "f64"},  {"boolean", "bool"}, {"integer", "i32"}, {"uint", "u32"},
    {"long", "i64"},    {"byte", "u8"},      {"number", "f32"},  {"str", "string"},
    {"text", "string"}, {"vector3", "vec3"}, {"vector2", "vec2"}};

Kind built_in_kind(std::string_view name) {
  for (const auto& [alias, kind] : aliases) {
    if (name == alias) {
      return kind;
    }
  }
  const auto* row = std::ranges::find(detail::kind_rows, name, &detail::KindRow::name);
  return row != std::end(detail::kind_rows) ? row->kind : Kind::null;
}

/// Whether a kind is written with an argument, as in `list<T>`. `ref` and `prefab` may omit theirs.
bool takes_an_argument(Kind kind) {
  const ValueStorage storage = detail::storage_of(kind);
  return detail::category_of(kind) == Category::link || storage == ValueStorage::sequence ||
         storage == ValueStorage::optional;
}

std::string_view head_of(std::string_view name) {
  return trim(name.substr(0, name.find('<')));
}

std::string hint_for(std::string_view name, const Schema& schema) {
  for (const auto& [foreign, ours] : foreign_names) {
    if (equal_ignoring_case(name, foreign)) {
      return fmt::format("; did you mean '{}'?", ours);
    }
  }
  Suggestion suggestion(name);
  schema.declared.suggest(suggestion, [](const Type* /*any*/) { return true; });
  for (const detail::KindRow& row : detail::kind_rows) {
    suggestion.consider(row.name);
  }
  for (const auto& [alias, kind] : aliases) {
    suggestion.consider(alias);
  }
  return suggestion.hint();
}

}  // namespace

bool is_reserved_type_name(std::string_view name) {
  return name.starts_with("wb.") || built_in_kind(head_of(name)) != Kind::null;
}

std::optional<ResourceKind> read_resource_kind(const Mention& name, Diagnostics& diagnostics) {
  const std::span names(detail::resource_kind_names);
  const auto found = std::ranges::find(names, name.name);
  if (found == names.end()) {
    diagnostics.error(name.place, fmt::format("unknown resource kind {}; the kinds are {}",
                                              quote(name.name), listed(names)));
    return std::nullopt;
  }
  return static_cast<ResourceKind>(found - names.begin());
}

Type& add_type(Schema& schema, Kind kind, std::string name) {
  Type& type = schema.types.emplace_back();
  type.kind = kind;
  type.name = std::move(name);
  type.name_hash = detail::hash(type.name);
  type.number = schema.types.size() - 1;
  return type;
}

const Type* TypeNames::read(const Mention& written, std::size_t depth) {
  const std::string_view text = trim(written.name);
  const std::string_view head = head_of(text);
  const Kind kind = built_in_kind(head);
  if (!takes_an_argument(kind) || (head == text && (kind == Kind::ref || kind == Kind::prefab))) {
    return read_simple({text, written.place});
  }
  if (head == text || !text.ends_with('>')) {
    diagnostics_.error(written.place,
                       fmt::format("{} is not a whole type; write it as {}<{}>", quote(text), head,
                                   kind == Kind::resource ? "kind" : "T"));
    return nullptr;
  }
  if (depth == limits::nesting) {
    diagnostics_.error(written.place,
                       fmt::format("this type is nested past the limit of {}", limits::nesting));
    return nullptr;
  }
  const std::size_t start = text.find('<') + 1;
  const Mention argument{trim(text.substr(start, text.size() - 1 - start)), written.place};
  return read_compound(kind, head, argument, depth);
}

const Type* TypeNames::read_simple(const Mention& written) {
  if (const Kind kind = built_in_kind(written.name); kind != Kind::null) {
    return &intern(kind, std::string(detail::row_of(kind).name));
  }
  const Type* type = schema_.declared.find(written, diagnostics_).value_or(nullptr);
  if (type == nullptr && diagnostics_.should_report_unknown(written.name, written.place)) {
    diagnostics_.error(written.place, fmt::format("unknown field type {}{}", quote(written.name),
                                                  hint_for(written.name, schema_)));
  } else if (type != nullptr && type->kind == Kind::object) {
    diagnostics_.error(written.place,
                       fmt::format("a field cannot hold an object; use ref<{0}> or prefab<{0}>, or "
                                   "declare {0} under 'structs'",
                                   type->name));
    return nullptr;
  }
  return type;
}

const Type* TypeNames::read_compound(Kind kind, std::string_view head, const Mention& argument,
                                     std::size_t depth) {
  if (kind == Kind::resource) {
    const std::optional<ResourceKind> resource_kind = read_resource_kind(argument, diagnostics_);
    if (!resource_kind) {
      return nullptr;
    }
    Type& type = intern(kind, fmt::format("resource<{}>", argument.name));
    type.resource_kind = *resource_kind;
    return &type;
  }
  const Type* element = kind == Kind::ref || kind == Kind::prefab
                            ? schema_.find(argument, Kind::object, diagnostics_)
                            : read(argument, depth + 1);
  if (element == nullptr || (kind == Kind::optional && element->kind == Kind::optional)) {
    return element;
  }
  return &intern(kind, fmt::format("{}<{}>", head, element->name),
                 kind == Kind::map ? entry_of(*element) : element);
}

const Type* TypeNames::entry_of(const Type& value) {
  Type& entry = intern(Kind::structure, fmt::format("wb.entry<{}>", value.name));
  if (entry.fields.empty()) {
    const Type* key = &intern(Kind::string, "string");
    for (const auto& [name, type] : {std::pair{"key", key}, {"value", &value}}) {
      Field& field = schema_.fields.emplace_back();
      field.name = name;
      field.type = type;
      field.number = schema_.fields.size() - 1;
      entry.fields.push_back(&field);
    }
  }
  return &entry;
}

Type& TypeNames::intern(Kind kind, std::string name, const Type* element) {
  Type*& type = made_[name];
  if (type == nullptr) {
    type = &add_type(schema_, kind, std::move(name));
    type->element = element;
  }
  return *type;
}

}  // namespace worldbake::baker
