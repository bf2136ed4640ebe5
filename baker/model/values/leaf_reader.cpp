#include "baker/model/values/leaf_reader.hpp"

#include <array>
#include <bit>
#include <cstring>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/input/tree/vectors.hpp"
#include "baker/model/prefabs/prefab_table.hpp"
#include "baker/model/resources/resource_table.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::baker {
namespace {

/// A value that has the bits of `number`, or null if there is no number.
template <class T>
Value value_with_bits_of(const std::optional<T>& number) {
  std::uint64_t bits = 0;
  if (number) {
    std::memcpy(&bits, &*number, sizeof(T));
  }
  return number ? Value::of_bits(bits) : Value::null();
}

}  // namespace

[[gnu::flatten]] Value LeafReader::read(Node node, const Type& type, const Field& field) const {
  switch (type.category()) {
    case Category::boolean:
      return value_with_bits_of(reader_.boolean(node, field.subject()));
    case Category::signed_integer:
    case Category::unsigned_integer:
      return value_with_bits_of(read_integer(node, type, field));
    case Category::real:
      return type.kind == Kind::f32 ? value_with_bits_of(read_real<float>(node, field))
                                    : value_with_bits_of(read_real<double>(node, field));
    case Category::text: {
      const std::optional<std::string_view> text = reader_.text(node, field.subject());
      return text ? Value::of_bytes(*text) : Value::null();
    }
    case Category::vector:
      return read_vector(node, type, field);
    case Category::quat: {
      const auto rotation = read_rotation(node, field.subject(), context_.up, reader_);
      return rotation ? keep(rotation->rounded(), sizeof(Quat)) : Value::null();
    }
    case Category::color:
      return value_with_bits_of(read_color(node, field));
    case Category::enumeration:
      return value_with_bits_of(read_constant(node, type, field));
    case Category::flags:
      return value_with_bits_of(read_flags(node, type, field));
    case Category::link:
      return read_link(node, type, field);
    case Category::null:
    case Category::record:
    case Category::list:
    case Category::map:
    case Category::optional:
      break;  // ValueReader takes these apart, and passes on only their leaves.
  }
  return Value::null();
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
    const bool is_whole_value = field.type->required().storage() == ValueStorage::bits;
    reader_.complain(node, field.subject(),
                     fmt::format("{} {}, {} of {}", is_whole_value ? "is" : "holds", node.text(),
                                 is_below ? "below its minimum" : "above its maximum",
                                 (is_below ? field.min : field.max)->text));
  }
  return !is_below && !is_above;
}

std::optional<Color> LeafReader::read_color(Node node, const Field& field) const {
  const std::optional<Color> color = parse_color(node.text());
  if (!color) {
    reader_.mismatch(node, field.subject(), R"(a colour: "#rgb", "#rrggbb" or "#rrggbbaa")");
  }
  return color;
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
        node, {field.label, &type.place},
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
