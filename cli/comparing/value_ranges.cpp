#include <bit>
#include <cmath>
#include <utility>

#include "cli/comparing/difference.hpp"
#include "formats/saves/scene_records.hpp"
#include "formats/schema/kinds.hpp"

namespace worldbake::cli {
namespace {

using detail::is_integer;
using detail::Spot;

bool is_vector(Kind kind) {
  return detail::category_of(kind) == detail::Category::vector;
}

/// A bound of an integer field, as a pair that sorts correctly. The pair is whether the bound is
/// not negative, and its bits.
std::pair<bool, std::uint64_t> whole_bound(const Spot& spot, std::uint64_t bits) {
  return {!detail::is_signed_integer(spot.type->kind) || static_cast<std::int64_t>(bits) >= 0,
          bits};
}

double real_bound(const Spot& spot, std::uint64_t bits) {
  if (!is_integer(spot.type->kind)) {
    return std::bit_cast<double>(bits);
  }
  return whole_bound(spot, bits).first ? static_cast<double>(bits) : -static_cast<double>(0 - bits);
}

bool is_within(double least, double most, const Spot& spot) {
  return real_bound(spot, spot.rule->min) <= least && most <= real_bound(spot, spot.rule->max);
}

}  // namespace

bool can_hold(const Spot& before, const Spot& after) {
  const Kind from = before.type->kind;
  const Kind to = after.type->kind;
  const double least = real_bound(before, before.rule->min);
  const double most = real_bound(before, before.rule->max);
  if (is_integer(from) && is_integer(to)) {
    return whole_bound(after, after.rule->min) <= whole_bound(before, before.rule->min) &&
           whole_bound(before, before.rule->max) <= whole_bound(after, after.rule->max);
  }
  if (to == Kind::f32 || to == Kind::f64) {
    const double exact_up_to = to == Kind::f32 ? 0x1p24 : 0x1p53 - 1;
    const bool is_exact =
        is_integer(from) ? std::max(-least, most) <= exact_up_to : from == Kind::f32 || from == to;
    return is_exact && is_within(least, most, after);
  }
  if (is_vector(from) && is_vector(to)) {
    return before.type->size <= after.type->size && is_within(least, most, after) &&
           (from == to || is_within(0, 0, after));
  }
  const bool has_length = from == Kind::string || from == Kind::list;
  return from == to && (!has_length || before.rule->max_length <= after.rule->max_length);
}

}  // namespace worldbake::cli
