#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "worldbake/values/math.hpp"

// The spellings of single values. None of this follows the locale.
namespace worldbake::baker {

/// Any whole number that fits an i64 or a u64. Zero is never negative.
struct Integer {
  bool is_negative = false;
  std::uint64_t magnitude = 0;

  /// In two's complement.
  std::uint64_t bits() const { return is_negative ? 0 - magnitude : magnitude; }

  bool operator==(const Integer&) const = default;
  std::strong_ordering operator<=>(const Integer& other) const;
};

enum class NumberFault { none, not_a_number, too_large };

template <class T>
struct Parsed {
  T value{};
  NumberFault fault = NumberFault::none;
};

/// `12`, `+12`, `010`, `1_000`, `0x1F`, `0o17`, `0b11`, `3.0` or `1e3`, exactly.
Parsed<Integer> parse_integer(std::string_view text);

/// A decimal number, rounded once, or `.inf` with or without a sign. For `float` and `double`.
template <class Real>
Parsed<Real> parse_real(std::string_view text);

std::optional<bool> parse_bool(std::string_view text);

/// `#rgb`, `#rrggbb` or `#rrggbbaa`.
std::optional<Color> parse_color(std::string_view text);

/// Whole bytes, or a number with `KiB`, `MiB`, `GiB`, `KB`, `MB` or `GB`.
std::optional<std::uint64_t> parse_size(std::string_view text);

}  // namespace worldbake::baker
