#include "baker/codegen/cpp_defaults.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <fmt/format.h>

#include "baker/codegen/cpp_text.hpp"
#include "formats/schema/kinds.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {

std::string cpp_signed_literal(std::uint64_t bits, std::size_t size) {
  const std::size_t unused_bits = 64 - 8 * size;
  const std::int64_t number = static_cast<std::int64_t>(bits << unused_bits) >> unused_bits;
  // The most negative number needs another spelling, because its magnitude does not fit its own
  // type.
  const bool is_least = size >= 4 && bits << unused_bits == std::uint64_t{1} << 63U;
  return is_least ? fmt::format("{} - 1", number + 1) : std::to_string(number);
}

template <class Real>
std::string CppDefaults::real_literal(Real number) const {
  constexpr bool is_float = sizeof(Real) == sizeof(float);
  if (std::isinf(number)) {
    return fmt::format("{}{}<{}>", number < 0 ? "-" : "",
                       names_.global("worldbake::detail::infinity_of"),
                       is_float ? "float" : "double");
  }
  const std::string digits = fmt::format("{}", number);
  const bool looks_whole = digits.find_first_of(".e") == std::string::npos;
  return digits + (looks_whole ? ".0" : "") + (is_float ? "F" : "");
}

std::string CppDefaults::vector_literal(Value value) const {
  const detail::Bytes bytes = detail::bytes_of(value.bytes());
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
    text += (at == 0 ? "{" : ", ") + real_literal(detail::load<float>(&bytes[at]));
  }
  return text + '}';
}

std::string CppDefaults::literal(Value value, const Type& type) const {
  if (!value.is_set()) {
    return {};
  }
  switch (type.category()) {
    case Category::boolean:
      return value.bits() != 0 ? "true" : "false";
    case Category::signed_integer:
      return cpp_signed_literal(value.bits(), type.size);
    case Category::unsigned_integer: {
      const bool is_large = value.bits() > std::numeric_limits<std::int32_t>::max();
      return std::to_string(value.bits()) + (is_large ? "U" : "");
    }
    case Category::real:
      return type.kind == Kind::f32
                 ? real_literal(std::bit_cast<float>(static_cast<std::uint32_t>(value.bits())))
                 : real_literal(std::bit_cast<double>(value.bits()));
    case Category::vector:
    case Category::quat:
      return vector_literal(value);
    case Category::color: {
      const auto part = [&](unsigned index) { return (value.bits() >> (8 * index)) & 0xFFU; };
      return fmt::format("{{{}, {}, {}, {}}}", part(0), part(1), part(2), part(3));
    }
    case Category::enumeration: {
      const auto constant = std::ranges::find(
          type.constants, static_cast<std::int32_t>(value.bits()), &Constant::value);
      return names_.qualified(type) + "::" + cpp_identifier(constant->name.name);
    }
    case Category::flags:
      return value.bits() != 0 ? fmt::format("{{{:#b}}}", value.bits()) : "";
    case Category::link:
      return type.kind != Kind::ref ? fmt::format("{{{{{:#018x}}}}}", bits_of(value, type.kind))
                                    : "";
    case Category::null:
    case Category::text:
    case Category::record:
    case Category::list:
    case Category::map:
    case Category::optional:
      break;
  }
  return {};
}

std::string CppDefaults::initialiser(const Field& field) const {
  const std::string text = literal(inherited_.defaults.of_fields[field.number], *field.type);
  return text.empty() ? "{}" : " = " + text;
}

Value CppDefaults::defaults_of(const Type& type) const {
  return type.kind == Kind::object ? inherited_.type_traits[type.number].fields
                                   : inherited_.defaults.of_types[type.number];
}

std::vector<std::string> CppDefaults::assignments(const Type& type) const {
  std::vector<std::string> statements;
  const std::span<const Value> wanted = defaults_of(type).items();
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const Field& field = *type.fields[index];
    Value present = inherited_.defaults.of_fields[field.number];
    if (index < type.inherited_count) {
      present = defaults_of(*type.element).items()[index];
    } else if (field.type->kind == Kind::structure) {
      present = defaults_of(*field.type);
    }
    assign(names_.of(field), *field.type, present, wanted[index], statements);
  }
  return statements;
}

void CppDefaults::assign(const std::string& target, const Type& type, Value present, Value wanted,
                         std::vector<std::string>& statements) const {
  if (type.kind != Kind::structure) {
    if (const std::string text = literal(wanted, type); text != literal(present, type)) {
      statements.push_back(fmt::format("{} = {};", target, text.empty() ? "{}" : text));
    }
  } else if (present.items().data() != wanted.items().data()) {
    for (std::size_t index = 0; index < type.fields.size(); ++index) {
      const Field& field = *type.fields[index];
      assign(target + '.' + names_.of(field), *field.type, present.items()[index],
             wanted.items()[index], statements);
    }
  }
}

}  // namespace worldbake::baker
