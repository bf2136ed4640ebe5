#include "baker/editors/content/inferred_types.hpp"

#include "baker/base/text/scalars.hpp"

namespace worldbake::baker::editors {

void NumberRange::add(const Property& property) {
  for (const Property& item : property.members) {
    add(item);
  }
  if (!property.is_set ||
      (property.kind != PropertyKind::integer && property.kind != PropertyKind::real)) {
    return;
  }
  constexpr std::uint64_t most_for_f64 = std::uint64_t{1} << 53U;
  constexpr std::uint64_t most_for_i64 = (std::uint64_t{1} << 63U) - 1;
  const auto [number, fault] = parse_integer(property.text);
  // An editor writes a float with a point or an exponent, and that is rounded already.
  const bool is_whole = property.text.find_first_not_of("-0123456789") == std::string_view::npos;
  has_fractions |= !is_whole && fault != NumberFault::none;
  has_negatives |= number.is_negative;
  is_past_f64 |= is_whole && (fault == NumberFault::too_large || number.magnitude > most_for_f64);
  is_past_i64 |= !number.is_negative && number.magnitude > most_for_i64;
  is_past_u64 |= is_whole && fault == NumberFault::too_large;
}

void NumberRange::add(const NumberRange& other) {
  has_fractions |= other.has_fractions;
  has_negatives |= other.has_negatives;
  is_past_f64 |= other.is_past_f64;
  is_past_i64 |= other.is_past_i64;
  is_past_u64 |= other.is_past_u64;
}

std::string_view NumberRange::type_name() const {
  if (!is_past_f64) {
    return "f64";
  }
  if (has_fractions || is_past_u64 || (is_past_i64 && has_negatives)) {
    return "string";
  }
  return is_past_i64 ? "u64" : "i64";
}

}  // namespace worldbake::baker::editors
