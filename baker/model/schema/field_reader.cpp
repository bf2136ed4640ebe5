#include <limits>

#include <fmt/format.h>

#include "baker/model/schema/schema_reader.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

/// A bound is rounded as the field's values are, so that `max: 0.1` admits the f32 `0.1`.
std::optional<Bound> read_bound(const Entry& option, const Field& field, const NodeReader& reader) {
  const Kind kind = field.type->innermost().kind;
  const std::string_view key = option.key.text();
  const std::string_view text = option.value.text();
  switch (detail::category_of(kind)) {
    case Category::signed_integer:
    case Category::unsigned_integer: {
      const std::optional<Integer> whole = reader.integer(option.value, key);
      return whole ? std::optional(Bound{text, *whole, 0}) : std::nullopt;
    }
    case Category::real:
    case Category::vector: {
      const std::optional<double> real =
          kind == Kind::f64 ? reader.real<double>(option.value, key)
                            : std::optional<double>(reader.real<float>(option.value, key));
      return real ? std::optional(Bound{text, {}, *real}) : std::nullopt;
    }
    case Category::null:
    case Category::boolean:
    case Category::text:
    case Category::quat:
    case Category::color:
    case Category::enumeration:
    case Category::flags:
    case Category::record:
    case Category::link:
    case Category::list:
    case Category::map:
    case Category::optional:
      break;
  }
  reader.complain(option.key, key,
                  fmt::format("bounds numbers, but {} is a {}", field.label, field.type->name));
  return std::nullopt;
}

std::optional<std::uint64_t> read_max_length(const Entry& option, const Field& field,
                                             const NodeReader& reader) {
  const Kind kind = field.type->required().kind;
  if (kind != Kind::string && kind != Kind::list && kind != Kind::map) {
    reader.complain(
        option.key, "max_length",
        fmt::format("is for a string, list or map, but {} is a {}", field.label, field.type->name));
    return std::nullopt;
  }
  return reader.count(option.value, "max_length", 0, std::numeric_limits<std::uint32_t>::max());
}

void read_option(const Entry& option, Field& field, const NodeReader& reader) {
  const std::string_view key = option.key.text();
  if (key == "default") {
    field.default_value = option.value;
  } else if (key == "min" || key == "max") {
    (key == "min" ? field.min : field.max) = read_bound(option, field, reader);
  } else if (key == "max_length") {
    field.max_length = read_max_length(option, field, reader);
  } else if (key == "doc") {
    field.doc = reader.text(option.value, key).value_or("");
  } else if (key == "editor") {
    reader.is_mapping(option.value, key);
  } else if (key == "saved" || key == "hard") {
    (key == "saved" ? field.is_saved : field.is_hard) =
        reader.boolean(option.value, key).value_or(false);
  } else if (key == "load") {
    field.is_on_demand = reader.is_on_demand(option.value);
  } else if (key == "was") {
    field.earlier_names = reader.names(option.value, key);
  }
}

}  // namespace

void read_field(Node declaration, Field& field, TypeNames& type_names, const NodeReader& reader) {
  const bool has_known_keys =
      !declaration.is_mapping() ||
      reader.has_only_keys(declaration, "a field",
                           {"type", "default", "min", "max", "max_length", "doc", "editor", "saved",
                            "hard", "load", "was"});
  const std::optional<Node> type =
      declaration.is_mapping() ? declaration.find("type") : declaration;
  if (type && type->is_scalar()) {
    field.type = type_names.read({type->text(), type->location()});
  } else if (type) {
    reader.mismatch(*type, Subject(field.label), "a type, such as i32 or list<string>");
  } else if (has_known_keys) {
    reader.complain(declaration, Subject(field.label), "needs a 'type'");
  }
  if (field.type == nullptr) {
    return;
  }
  for (const Entry option : declaration.entries()) {
    read_option(option, field, reader);
  }
  if (field.min && field.max &&
      (field.min->whole > field.max->whole || field.min->real > field.max->real)) {
    reader.complain(
        *declaration.find("min"), Subject(field.label),
        fmt::format("has a min of {}, above its max of {}", field.min->text, field.max->text));
    field.min = field.max = std::nullopt;
  }
  if (!has_known_keys) {
    // The misspelt key may be the field's default, so nothing more is reported about the field's
    // values.
    field.type = nullptr;
  }
}

}  // namespace worldbake::baker
