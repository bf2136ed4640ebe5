#include "baker/editors/translation/classes.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/packing.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/editors/content/limits.hpp"
#include "baker/input/tree/tree_writer.hpp"
#include "baker/model/schema/type_names.hpp"

namespace worldbake::baker::editors {
namespace {

constexpr FieldType text_type{PropertyKind::text, false};

void visit_fields(const Properties& properties, const std::string& prefix,
                  const std::function<void(const std::string&, const Property&)>& visit) {
  for (const Property& property : properties) {
    const std::string name = prefix + std::string(property.name);
    if (property.kind == PropertyKind::record) {
      visit_fields(property.members, name + '.', visit);
    } else {
      visit(name, property);
    }
  }
}

/// The kind that can hold the values of both kinds, if there is one.
std::optional<PropertyKind> common_kind(PropertyKind one, PropertyKind other) {
  const auto [lesser, greater] = std::minmax(one, other);
  const bool widens = lesser == PropertyKind::unknown ||
                      (lesser == PropertyKind::integer && greater == PropertyKind::real);
  return widens || lesser == greater ? std::optional(greater) : std::nullopt;
}

std::optional<FieldType> common_type(FieldType one, FieldType other) {
  const std::optional<PropertyKind> kind = common_kind(one.kind, other.kind);
  const bool agrees = one.is_list == other.is_list || one == FieldType() || other == FieldType();
  return kind && agrees ? std::optional(FieldType{*kind, one.is_list || other.is_list})
                        : std::nullopt;
}

FieldType type_of(const Property& property) {
  if (property.kind != PropertyKind::list) {
    return {property.kind, false};
  }
  std::optional<PropertyKind> kind = property.item_kind;
  for (const Property& item : property.members) {
    kind = kind ? common_kind(*kind, item.kind) : std::nullopt;
  }
  return kind && *kind < PropertyKind::record ? FieldType{*kind, true} : text_type;
}

std::string name_of(FieldType type, const NumberRange& numbers = {}) {
  constexpr std::string_view names[] = {"string", "bool", "i32",           "f64", "color",
                                        "string", "ref",  "resource<raw>", "vec2"};
  const std::string_view name = type.kind == PropertyKind::real
                                    ? numbers.type_name()
                                    : names[static_cast<std::size_t>(type.kind)];
  return type.is_list ? fmt::format("list<{}>", name) : std::string(name);
}

void add_names(std::string_view name, Node body, std::set<std::string_view>& names) {
  names.insert(name);
  if (const std::optional<Node> was = body.find("was")) {
    if (was->is_scalar()) {
      names.insert(was->text());
    }
    for (const Node earlier : was->items()) {
      names.insert(earlier.text());
    }
  }
}

/// The names of the types and prefabs that have a radius, or derive from one that has.
std::set<std::string_view> find_classes_with_radius(const Sections& declared) {
  std::multimap<std::string_view, std::pair<std::string_view, Node>> derived;
  std::vector<std::pair<std::string_view, Node>> pending;
  for (const Declarations* section : {&declared.schema, &declared.prefabs}) {
    for (const auto& [name, declaration] : *section) {
      const std::pair entry(name, declaration.body);
      if (entry.second.find("radius")) {
        pending.push_back(entry);
      }
      for (const char* key : {"extends", "type", "prefab"}) {
        const Node bases = entry.second.find(key).value_or(entry.second);
        derived.emplace(bases.text(), entry);
        for (const Node base : bases.items()) {
          derived.emplace(base.text(), entry);
        }
      }
    }
  }
  std::set<std::string_view> all;
  while (!pending.empty()) {
    std::set<std::string_view> names;
    add_names(pending.back().first, pending.back().second, names);
    pending.pop_back();
    for (const std::string_view name : names) {
      while (auto found = derived.extract(name)) {
        pending.push_back(found.mapped());
      }
    }
    all.merge(names);
  }
  return all;
}

void write_type(std::string_view name, const InferredType& type, Tree& tree) {
  TreeWriter writer(tree);
  writer.at(type.place).mapping([&] {
    writer.key("types").mapping([&] {
      writer.key(name).mapping([&] {
        writer.key("fields").mapping([&] {
          for (const auto& [field_name, field] : type.fields) {
            writer.at(field.place)
                .key(field_name)
                .scalar("optional<" + name_of(field.type, field.numbers) + ">");
          }
        });
      });
    });
  });
}

}  // namespace

void for_each_field(const Properties& properties,
                    const std::function<void(const std::string&, const Property&)>& visit) {
  visit_fields(properties, "", visit);
}

Classes::Classes(const Sections& declared, Diagnostics& diagnostics)
    : declared_(declared),
      diagnostics_(diagnostics),
      with_radius_(find_classes_with_radius(declared)) {
  for (const auto& [name, declaration] : declared.schema) {
    if (declaration.section == "types") {
      add_names(name, declaration.body, types_);
    }
  }
  for (const auto& [name, declaration] : declared.prefabs) {
    add_names(name, declaration.body, prefabs_);
  }
}

void Classes::observe(const Thing& object, InferredTypes& seen, Diagnostics& diagnostics) const {
  if (types_.contains(object.class_name) || prefabs_.contains(object.class_name)) {
    return;
  }
  InferredType& type = seen[std::string(object.class_name)];
  keep_first(type.place, object.class_place);
  for_each_field(object.properties, [&](const std::string& name, const Property& property) {
    if (name.empty() || std::ranges::any_of(name, is_ascii_control)) {
      diagnostics.warning(Warning::unusable_name, property.name_place,
                          fmt::format("this property is left out, since {} cannot be the name of "
                                      "a field",
                                      quote(name)));
      return;
    }
    if (name.size() > limits::property_name_bytes) {
      diagnostics.error(property.name_place,
                        "with those of the classes that it is in, this name is past the limit of " +
                            counted(limits::property_name_bytes, "byte"));
      return;
    }
    InferredField& field = type.fields[name];
    keep_first(field.place, property.name_place);
    field.numbers.add(property);
    keep_first((property.is_set ? field.set : field.not_set)[type_of(property)], property.place);
  });
}

void Classes::infer(InferredTypes seen, std::deque<Tree>& trees) {
  inferred_ = std::move(seen);
  for (auto& [name, type] : inferred_) {
    for (auto& [field_name, field] : type.fields) {
      settle(name, field_name, field);
    }
    type.is_refused = !may_declare(name, type);
    if (!type.is_refused) {
      warn_of_near_miss(name, type);
      write_type(name, type, trees.emplace_back());
    }
  }
}

void Classes::settle(std::string_view type, std::string_view name, InferredField& field) const {
  const auto& seen = field.set.empty() ? field.not_set : field.set;
  for (const auto& [one, one_place] : seen) {
    for (const auto& [other, other_place] : seen) {
      if (common_type(one, other)) {
        continue;
      }
      if (!field.set.empty()) {
        diagnostics_.warning(
            Warning::mixed_types, one_place,
            fmt::format("{}.{} is {} here and {} elsewhere, so it becomes a string", type, name,
                        name_of(one), name_of(other)),
            {{other_place, "it is " + name_of(other) + " here"}});
      }
      field.type = text_type;
      return;
    }
    field.type = common_type(field.type, one).value_or(text_type);
  }
}

bool Classes::may_declare(std::string_view name, const InferredType& type) const {
  if (const auto other = declared_.schema.find(name); other != declared_.schema.end()) {
    diagnostics_.error(type.place,
                       fmt::format("the class {} has to be a type or a prefab, but that name is "
                                   "declared under '{}'",
                                   quote(name), other->second.section),
                       {{other->second.place, "declared here"}});
  } else if (is_reserved_type_name(name)) {
    diagnostics_.error(type.place,
                       fmt::format("the class {} has a name that is reserved for a built-in type; "
                                   "rename it, or declare a prefab of that name",
                                   quote(name)));
  } else if (type.fields.size() > limits::properties) {
    diagnostics_.error(
        type.place,
        fmt::format("the objects of the class {} have {} between them, past the limit of {}",
                    quote(name), counted(type.fields.size(), "field"),
                    counted(limits::properties, "")));
  } else {
    return true;
  }
  return false;
}

// Warns of a class whose name is nearly that of a declared type. Its objects would otherwise escape
// that type's checks unnoticed.
void Classes::warn_of_near_miss(std::string_view name, const InferredType& type) const {
  const auto is_near = [&](std::string_view other) {
    return equal_ignoring_case(trim(name), other);
  };
  for (const auto* names : {&types_, &prefabs_}) {
    if (const auto near = std::ranges::find_if(*names, is_near); near != names->end()) {
      diagnostics_.warning(
          Warning::class_near_miss, type.place,
          fmt::format("nothing declares the class {}, so its type is inferred; did you mean {}?",
                      quote(name), quote(*near)));
      return;
    }
  }
}

Digest Classes::digest() const {
  Digester digester;
  for (const auto& [name, type] : inferred_) {
    digester.add(pack(name, std::uint64_t{type.fields.size()}));
    for (const auto& [field_name, field] : type.fields) {
      digester.add(pack(field_name, field.type, name_of(field.type, field.numbers)));
    }
  }
  return digester.result();
}

const InferredType* Classes::find_inferred(std::string_view name) const {
  const auto found = inferred_.find(name);
  return found != inferred_.end() ? &found->second : nullptr;
}

}  // namespace worldbake::baker::editors
