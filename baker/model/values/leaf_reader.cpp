#include "baker/model/values/leaf_reader.hpp"

#include <array>
#include <bit>

#include <fmt/core.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/tree/vectors.hpp"
#include "baker/model/prefabs/prefab_table.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

struct IntegerRange {
  Integer least;
  Integer most;
};

IntegerRange range_of(const Type& type) {
  const std::uint64_t all_ones = ~std::uint64_t{0} >> (64 - 8 * type.size);
  if (detail::is_signed_integer(type.kind)) {
    return {{true, all_ones / 2 + 1}, {false, all_ones / 2}};
  }
  return {{}, {false, all_ones}};
}

template <class Bits, class T>
std::optional<std::uint64_t> bits_of(const std::optional<T>& value) {
  return value ? std::optional<std::uint64_t>(std::bit_cast<Bits>(*value)) : std::nullopt;
}

}  // namespace

Value LeafReader::read(Node node, const Type& type, const Field& field) const {
  switch (type.kind) {
    case Kind::string: {
      const std::optional<std::string_view> text = reader_.text(node, field.subject());
      return text ? Value::of_bytes(*text) : Value::null();
    }
    case Kind::vec2:
    case Kind::vec3:
    case Kind::vec4:
      return read_vector(node, type, field);
    case Kind::quat: {
      const auto rotation = read_rotation(node, field.subject(), context_.up, reader_);
      return rotation ? keep(rotation->rounded(), sizeof(Quat)) : Value::null();
    }
    case Kind::ref:
    case Kind::prefab:
    case Kind::resource:
      return read_link(node, type, field);
    default: {
      const std::optional<std::uint64_t> bits = read_bits(node, type, field);
      return bits ? Value::of_bits(*bits) : Value::null();
    }
  }
}

std::optional<std::uint64_t> LeafReader::read_bits(Node node, const Type& type,
                                                   const Field& field) const {
  switch (type.kind) {
    case Kind::boolean:
      return bits_of<std::uint8_t>(reader_.boolean(node, field.subject()));
    case Kind::f32:
      return bits_of<std::uint32_t>(read_real<float>(node, field));
    case Kind::f64:
      return bits_of<std::uint64_t>(read_real<double>(node, field));
    case Kind::color:
      return read_color(node, field);
    case Kind::enumeration:
      return bits_of<std::uint32_t>(read_constant(node, type, field));
    case Kind::flags:
      return read_flags(node, type, field);
    default:
      return read_integer(node, type, field);
  }
}

std::optional<std::uint64_t> LeafReader::read_integer(Node node, const Type& type,
                                                      const Field& field) const {
  const std::optional<Integer> value = reader_.integer(node, field.subject());
  const bool is_below = value && field.min && *value < field.min->whole;
  const bool is_above = value && field.max && field.max->whole < *value;
  if (!value || !is_within_bounds(node, field, is_below, is_above)) {
    return std::nullopt;
  }
  if (const auto [least, most] = range_of(type); *value < least || *value > most) {
    reader_.complain(
        node, field.subject(),
        fmt::format("is {}, outside the range of {}, which is {}{} to {}", node.text(), type.name,
                    least.is_negative ? "-" : "", least.magnitude, most.magnitude));
    return std::nullopt;
  }
  return value->bits();
}

template <class Real>
std::optional<Real> LeafReader::read_real(Node node, const Field& field) const {
  const std::optional<Real> value = reader_.real<Real>(node, field.subject());
  const bool is_below = value && field.min && *value < field.min->real;
  const bool is_above = value && field.max && field.max->real < *value;
  return is_within_bounds(node, field, is_below, is_above) ? value : std::nullopt;
}

bool LeafReader::is_within_bounds(Node node, const Field& field, bool is_below,
                                  bool is_above) const {
  if (is_below || is_above) {
    const bool is_whole_value = field.type->required().kind <= Kind::f64;
    reader_.complain(node, field.subject(),
                     fmt::format("{} {}, {} of {}", is_whole_value ? "is" : "holds", node.text(),
                                 is_below ? "below its minimum" : "above its maximum",
                                 (is_below ? field.min : field.max)->text));
  }
  return !is_below && !is_above;
}

std::optional<std::uint64_t> LeafReader::read_color(Node node, const Field& field) const {
  const std::optional<Color> color = parse_color(node.text());
  if (!color) {
    reader_.mismatch(node, field.subject(), R"(a colour: "#rgb", "#rrggbb" or "#rrggbbaa")");
  }
  return bits_of<std::uint32_t>(color);
}

std::optional<std::int32_t> LeafReader::read_constant(Node node, const Type& type,
                                                      const Field& field) const {
  if (!node.is_scalar()) {
    reader_.mismatch(node, field.subject(), "a value of " + type.name);
    return std::nullopt;
  }
  if (const auto index = type.members.find({node.text(), node.location()}, context_.diagnostics)) {
    return type.constants[*index].value;
  }
  if (!type.is_broken && context_.diagnostics.has_room_for(node.location())) {
    std::vector<std::string_view> names;
    for (const Constant& constant : type.constants) {
      names.push_back(constant.name.name);
    }
    const std::string hint = did_you_mean(node.text(), names);
    reader_.complain(
        node, {field.label, type.place},
        fmt::format("has {}, which is not a value of {}{}", quote(node.text()), type.name,
                    hint.empty() && !names.empty() ? ": " + listed(names) : hint));
  }
  return std::nullopt;
}

std::optional<std::uint64_t> LeafReader::read_flags(Node node, const Type& type,
                                                    const Field& field) const {
  const auto bit_of = [&](Node name) {
    const std::optional<std::int32_t> number = read_constant(name, type, field);
    return number ? std::uint64_t{1} << static_cast<unsigned>(*number) : 0;
  };
  std::uint64_t bits = node.is_sequence() ? 0 : bit_of(node);
  for (const Node item : node.items()) {
    bits |= bit_of(item);
  }
  return bits;
}

Value LeafReader::read_vector(Node node, const Type& type, const Field& field) const {
  constexpr std::array<std::string_view, 3> shapes{"[x, y]", "[x, y, z]", "[x, y, z, w]"};
  const std::size_t count = type.size / sizeof(float);
  const std::optional<VectorParts> parts =
      read_vector_parts(node, field.subject(), count, count, shapes[count - 2], reader_);
  if (!parts) {
    return Value::null();
  }
  std::array<float, 4> numbers{};
  for (std::size_t index = 0; index < count; ++index) {
    numbers[index] = read_real<float>(*parts->nodes[index], field).value_or(0);
  }
  return keep(numbers, type.size);
}

Value LeafReader::read_link(Node node, const Type& type, const Field& field) const {
  const std::optional<Mention> name = reader_.name(node, field.subject());
  if (!name) {
    return Value::null();
  }
  if (type.kind == Kind::ref) {
    return Value::of_ref(arena_.keep(*name));
  }
  if (type.kind == Kind::prefab) {
    return read_prefab(*name, type, field);
  }
  const Resource* resource = context_.resources.use(*name, type.resource_kind);
  return resource != nullptr ? Value::of_resource(resource) : Value::null();
}

Value LeafReader::read_prefab(const Mention& name, const Type& type, const Field& field) const {
  const Prefab* prefab = context_.prefabs.find(name, context_.diagnostics);
  if (prefab == nullptr || prefab->written.is_broken) {
    return Value::null();
  }
  std::string problem;
  if (prefab->type == nullptr) {
    problem = "has no type";
  } else if (type.element != nullptr && !prefab->type->is_a(*type.element)) {
    problem = fmt::format("is of type {}, not {}", prefab->type->name, type.element->name);
  } else {
    return Value::of_prefab(prefab);
  }
  context_.diagnostics.error(
      name.place,
      fmt::format("{} names the prefab {}, which {}", field.label, quote(name.name), problem),
      {{prefab->name.place, "declared here"}});
  return Value::null();
}

}  // namespace worldbake::baker
