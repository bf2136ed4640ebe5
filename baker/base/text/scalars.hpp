#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "worldbake/values/math.hpp"

// Parses single values such as numbers, colours and sizes. Nothing here follows the locale.
namespace worldbake::baker {

/// Any whole number that fits an i64 or a u64. Zero is never negative.
struct Integer {
  bool is_negative = false;
  std::uint64_t magnitude = 0;

  /// The number in two's complement.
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

/// Parses a whole number exactly, in spellings such as `12`, `+12`, `010`, `1_000`, `0x1F`, `0o17`,
/// `0b11`, `3.0` and `1e3`.
Parsed<Integer> parse_integer(std::string_view text);

/// Parses a decimal number, which is rounded only once, or `.inf` with or without a sign. `Real` is
/// `float` or `double`.
template <class Real>
Parsed<Real> parse_real(std::string_view text);

std::optional<bool> parse_bool(std::string_view text);

/// Parses `#rgb`, `#rrggbb` or `#rrggbbaa`.
std::optional<Color> parse_color(std::string_view text);

/// Parses a whole number of bytes, or a number with `KiB`, `MiB`, `GiB`, `KB`, `MB` or `GB`.
std::optional<std::uint64_t> parse_size(std::string_view text);

}  // namespace worldbake::baker
