#include "baker/model/schema/schema_reader.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/format.h>

#include "baker/model/schema/type_layout.hpp"
#include "baker/model/schema/type_names.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

using detail::most_flags;

Kind kind_of_section(std::string_view section) {
  if (section == "enums" || section == "flags") {
    return section == "enums" ? Kind::enumeration : Kind::flags;
  }
  return section == "structs" ? Kind::structure : Kind::object;
}

class SchemaReader {
 public:
  SchemaReader(Schema& schema, Diagnostics& diagnostics)
      : schema_(schema),
        diagnostics_(diagnostics),
        reader_(diagnostics),
        type_names_(schema, diagnostics) {}

  void read(const Declarations& declarations) {
    for (const auto& [name, declaration] : declarations) {
      declare(name, declaration);
    }
    const std::size_t declared_count = schema_.types.size();
    for (Type& type : schema_.types) {
      declare_earlier_names(type);
    }
    for (std::size_t number = 0; number < declared_count; ++number) {
      Type& type = schema_.types[number];
      type.kind == Kind::enumeration || type.kind == Kind::flags ? read_constants(type)
                                                                 : read_record(type);
    }
    order_records(schema_, diagnostics_);
    for (const Type* type : schema_.records) {
      inherit_and_index(schema_.types[type->number]);
    }
    lay_out(schema_, diagnostics_);
    check_saved_fields(schema_, diagnostics_);
    check_link_fields(schema_, diagnostics_);
  }

 private:
  void declare(std::string_view name, const Declaration& declaration) {
    if (is_reserved_type_name(name) && !declaration.is_generated) {
      diagnostics_.error(
          declaration.place,
          fmt::format("{} is reserved: {}", quote(name),
                      name.starts_with("wb.") ? "names that start with 'wb.' are built in"
                                              : "it is a built-in type's name"));
      diagnostics_.set_unread(name);
      return;
    }
    Type& type = add_type(schema_, kind_of_section(declaration.section), std::string(name));
    type.body = declaration.body;
    type.place = declaration.place;
    schema_.declared.add({name, declaration.place}, &type);
  }

  void declare_earlier_names(Type& type) {
    const std::optional<Node> was = type.body->find("was");
    if (!was || (type.kind != Kind::structure && type.kind != Kind::object)) {
      return;
    }
    type.earlier_names = reader_.names(*was, "was");
    for (const Mention& earlier : type.earlier_names) {
      if (is_reserved_type_name(earlier.name)) {
        diagnostics_.error(earlier.place, fmt::format("{} is reserved", quote(earlier.name)));
      }
      schema_.declared.add_earlier(earlier, type.name, diagnostics_);
    }
  }

  void read_constants(Type& type) {
    const Node body = *type.body;
    const Subject subject(type.name);
    if (type.kind == Kind::enumeration && body.is_mapping()) {
      for (const Entry entry : body.entries()) {
        if (const std::optional<Node> value = beside_was(entry.value, "value")) {
          add_constant(type, entry.key, read_enum_value(*value), entry.value);
        }
      }
    } else if (reader_.is_sequence(body, subject)) {
      for (const Node item : body.items()) {
        if (const std::optional<Node> name = beside_was(item, "name")) {
          add_constant(type, *name, static_cast<std::int32_t>(type.constants.size()), item);
        }
      }
    }
    if (type.kind == Kind::flags && type.constants.size() > most_flags) {
      diagnostics_.error(type.constants[most_flags].name.place,
                         fmt::format("{} has {} flags, past the limit of {}", type.name,
                                     type.constants.size(), most_flags));
      type.constants.resize(most_flags);
    }
    type.is_broken = body.is_scalar() || type.constants.size() != body.size();
    std::ranges::stable_sort(type.constants, {}, &Constant::value);
    index_constants(type);
  }

  /// A constant that has earlier names is written as a mapping of `was` and `key`. For any other
  /// constant, the node itself is the value.
  std::optional<Node> beside_was(Node node, std::string_view key) const {
    if (!node.is_mapping() || !(node.find("was") || node.find(key))) {
      return node;
    }
    const bool is_valid = reader_.has_only_keys(node, "a value", {key, "was"}) &&
                          reader_.has_keys(node, "a value", {key});
    return is_valid ? node.find(key) : std::nullopt;
  }

  std::optional<std::int32_t> read_enum_value(Node node) {
    const std::optional<Integer> value = reader_.integer(node, "an enum's value");
    constexpr std::uint64_t largest = std::numeric_limits<std::int32_t>::max();
    if (value && value->magnitude > largest + (value->is_negative ? 1 : 0)) {
      reader_.mismatch(node, "an enum's value", "an i32");
      return std::nullopt;
    }
    return value ? std::optional(static_cast<std::int32_t>(value->bits())) : std::nullopt;
  }

  void add_constant(Type& type, Node name, std::optional<std::int32_t> value, Node whole) {
    const std::string subject = "each value of " + type.name;
    const std::optional<Mention> mention = reader_.name(name, Subject(subject));
    if (mention && value) {
      const std::optional<Node> was = whole.find("was");
      type.constants.push_back(
          {*mention, *value, was ? reader_.names(*was, "was") : std::vector<Mention>()});
    }
  }

  void index_constants(Type& type) {
    for (std::size_t index = 0; index < type.constants.size(); ++index) {
      const auto& [name, value, earlier_names] = type.constants[index];
      if (const std::optional<std::size_t> first = type.members.find(name.name)) {
        diagnostics_.error(name.place, fmt::format("{} has {} twice", type.name, quote(name.name)),
                           {{type.constants[*first].name.place, "the other is here"}});
      } else if (index > 0 && type.constants[index - 1].value == value) {
        const Mention& other = type.constants[index - 1].name;
        diagnostics_.error(name.place,
                           fmt::format("{} and {} of {} are both {}", quote(other.name),
                                       quote(name.name), type.name, value),
                           {{other.place, "the other is here"}});
      }
      type.members.add(name, index);
    }
    for (const Constant& constant : type.constants) {
      for (const Mention& earlier : constant.earlier_names) {
        type.members.add_earlier(earlier, constant.name.name, diagnostics_);
      }
    }
  }

  void read_record(Type& type) {
    const Node body = *type.body;
    type.is_broken =
        type.kind == Kind::structure
            ? !reader_.has_only_keys(body, "a struct", {"doc", "fields", "was"})
            : !reader_.has_only_keys(body, "a type",
                                     {"doc", "extends", "abstract", "fields", "defaults",
                                      "components", "radius", "tags", "was"});
    for (const auto [key, value] : body.entries()) {
      if (key.text() == "doc") {
        type.doc = reader_.text(value, "doc").value_or("");
      } else if (key.text() == "fields") {
        read_fields(type, value);
      } else if (key.text() == "abstract" && type.kind == Kind::object) {
        type.is_abstract = reader_.boolean(value, "abstract").value_or(false);
      } else if (key.text() == "extends" && type.kind == Kind::object) {
        const std::optional<Mention> base = reader_.name(value, "extends");
        type.element = base ? schema_.find(*base, Kind::object, diagnostics_) : nullptr;
        type.is_broken |= type.element == nullptr;
      }
    }
  }

  void read_fields(Type& type, Node declarations) {
    type.is_broken |= !reader_.is_mapping(declarations, "fields");
    for (const Entry entry : declarations.entries()) {
      if (!reader_.name(entry.key, "a field's key")) {
        continue;
      }
      Field& field = schema_.fields.emplace_back();
      field.name = entry.key.text();
      field.label = fmt::format("{}.{}", type.name, field.name);
      field.place = entry.key.location();
      field.number = schema_.fields.size() - 1;
      type.fields.push_back(&field);
      read_field(entry.value, field, type_names_, reader_);
    }
    std::ranges::sort(type.fields, {}, &Field::name);
  }

  void inherit_and_index(Type& type) {
    std::vector<Field*> own = std::exchange(type.fields, {});
    if (const Type* base = type.element) {
      type.fields = base->fields;
      type.members = base->members;
      type.inherited_count = base->fields.size();
      type.is_broken |= base->is_broken;
    }
    for (Field* field : own) {
      if (const std::optional<std::size_t> inherited = type.members.find(field->name)) {
        const Field& other = *type.fields[*inherited];
        diagnostics_.error(
            field->place,
            fmt::format("{} declares {} again; to give it a new default, use 'defaults'", type.name,
                        other.label),
            {{other.place, "first declared here"}});
      } else if (type.members.claim({field->name, field->place}, type.fields.size(),
                                    diagnostics_)) {
        type.fields.push_back(field);
      }
    }
    for (const Field* field : type.own_fields()) {
      for (const Mention& earlier : field->earlier_names) {
        type.members.add_earlier(earlier, field->name, diagnostics_);
      }
    }
  }

  Schema& schema_;
  Diagnostics& diagnostics_;
  NodeReader reader_;
  TypeNames type_names_;
};

}  // namespace

void read_schema(const Declarations& declarations, Schema& schema, Diagnostics& diagnostics) {
  SchemaReader(schema, diagnostics).read(declarations);
}

}  // namespace worldbake::baker
