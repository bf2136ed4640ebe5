#include "baker/base/text/scalars.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <utility>

#include <fast_float/fast_float.h>

#include "baker/base/support/ascii.hpp"

namespace worldbake::baker {
namespace {

/// A number's text without its sign, and without the underscores that stood between digits.
class Spelling {
 public:
  explicit Spelling(std::string_view text) : digits_(trim(text)) {
    is_negative_ = digits_.starts_with('-');
    digits_.remove_prefix(is_negative_ || digits_.starts_with('+') ? 1 : 0);
    if (digits_.find('_') == std::string_view::npos) {
      return;
    }
    const bool is_hex = digits_.size() > 1 && lower(digits_[1]) == 'x';
    const auto counts = [&](char each) { return is_hex ? is_hex_digit(each) : is_digit(each); };
    for (std::size_t at = 0; at < digits_.size(); ++at) {
      const bool separates = digits_[at] == '_' && at > 0 && at + 1 < digits_.size() &&
                             counts(digits_[at - 1]) && counts(digits_[at + 1]);
      cleaned_.append(separates ? 0 : 1, digits_[at]);
    }
    digits_ = cleaned_;
  }

  Spelling(const Spelling&) = delete;
  Spelling& operator=(const Spelling&) = delete;

  bool is_negative() const { return is_negative_; }
  std::string_view digits() const { return digits_; }

 private:
  std::string_view digits_;
  std::string cleaned_;
  bool is_negative_ = false;
};

/// The number `digits` times ten to the power `exponent`. The digits have no zero at either end.
struct Decimal {
  std::string digits;
  std::int64_t exponent = 0;
};

std::string_view take_digits(std::string_view& text) {
  const auto count = std::ranges::find_if_not(text, is_digit) - text.begin();
  const std::string_view digits = text.substr(0, static_cast<std::size_t>(count));
  text.remove_prefix(digits.size());
  return digits;
}

bool take(std::string_view& text, char wanted) {
  const bool is_there = !text.empty() && lower(text[0]) == wanted;
  text.remove_prefix(is_there ? 1 : 0);
  return is_there;
}

std::optional<std::int64_t> take_exponent(std::string_view& text) {
  if (!take(text, 'e')) {
    return 0;
  }
  const bool is_negative = !take(text, '+') && take(text, '-');
  const std::string_view digits = take_digits(text);
  std::int64_t exponent = 0;
  for (const char digit : digits) {
    exponent = std::min<std::int64_t>(exponent * 10 + (digit - '0'), std::int64_t{1} << 40U);
  }
  return digits.empty() ? std::nullopt : std::optional(is_negative ? -exponent : exponent);
}

std::optional<Decimal> parse_decimal(std::string_view text) {
  Decimal decimal{std::string(take_digits(text))};
  const std::string_view fraction = take(text, '.') ? take_digits(text) : std::string_view();
  const std::optional<std::int64_t> exponent = take_exponent(text);
  decimal.digits += fraction;
  if (decimal.digits.empty() || !exponent || !text.empty()) {
    return std::nullopt;
  }
  const std::size_t kept = decimal.digits.find_last_not_of('0') + 1;
  decimal.exponent = *exponent - std::ssize(fraction) + std::ssize(decimal.digits) -
                     static_cast<std::int64_t>(kept);
  decimal.digits.resize(kept);
  decimal.digits.erase(0, decimal.digits.find_first_not_of('0'));
  return decimal;
}

Parsed<std::uint64_t> parse_digits(std::string_view digits, int base) {
  Parsed<std::uint64_t> parsed;
  const char* end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, parsed.value, base);
  if (stop != end || error == std::errc::invalid_argument) {
    parsed.fault = NumberFault::not_a_number;
  } else if (error != std::errc()) {
    parsed.fault = NumberFault::too_large;
  }
  return parsed;
}

Parsed<std::uint64_t> parse_magnitude(std::string_view text) {
  if (text.size() > 2 && text[0] == '0') {
    for (const auto& [letter, base] : {std::pair{'x', 16}, {'o', 8}, {'b', 2}}) {
      if (lower(text[1]) == letter) {
        return parse_digits(text.substr(2), base);
      }
    }
  }
  if (const auto plain = parse_digits(text, 10); plain.fault != NumberFault::not_a_number) {
    return plain;
  }
  const std::optional<Decimal> decimal = parse_decimal(text);
  if (!decimal || decimal->digits.empty()) {
    return {0, decimal ? NumberFault::none : NumberFault::not_a_number};
  }
  if (decimal->exponent < 0 || decimal->exponent > 20) {
    return {0, decimal->exponent < 0 ? NumberFault::not_a_number : NumberFault::too_large};
  }
  const std::string zeros(static_cast<std::size_t>(decimal->exponent), '0');
  return parse_digits(decimal->digits + zeros, 10);
}

[[gnu::noinline]] Parsed<Integer> parse_any_integer(std::string_view text) {
  const Spelling spelling(text);
  const auto [magnitude, fault] = parse_magnitude(spelling.digits());
  return {{spelling.is_negative() && magnitude != 0, magnitude}, fault};
}

template <class Real>
[[gnu::noinline]] Parsed<Real> parse_any_real(std::string_view text) {
  const Spelling spelling(text);
  const std::string_view digits = spelling.digits();
  const Real sign = spelling.is_negative() ? -1 : 1;
  if (equal_ignoring_case(digits, ".inf")) {
    return {sign * std::numeric_limits<Real>::infinity()};
  }
  Real value = 0;
  const char* end = digits.data() + digits.size();
  // Not every standard library has `from_chars` for real numbers.
  const char* stop = fast_float::from_chars(digits.data(), end, value).ptr;
  if (digits.empty() || !(is_digit(digits[0]) || digits[0] == '.') || stop != end) {
    return {0, NumberFault::not_a_number};
  }
  return std::isinf(value) ? Parsed<Real>{0, NumberFault::too_large} : Parsed<Real>{sign * value};
}

/// A number in the usual spelling, such as `-12.5`.
struct Simple {
  bool is_negative = false;
  std::uint64_t digits = 0;
  std::size_t decimals = 0;
};

/// Gives nothing for any other spelling, or for more than `most` characters after the sign.
std::optional<Simple> parse_simple(std::string_view text, std::size_t most) {
  Simple simple{text.starts_with('-')};
  text.remove_prefix(simple.is_negative ? 1 : 0);
  if (text.empty() || text.size() > most || !is_digit(text[0])) {
    return std::nullopt;
  }
  // This has no branches but the loop's, since the place of the point cannot be foreseen.
  std::size_t others = 0;
  std::size_t point = text.size() - 1;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::uint64_t digit = static_cast<unsigned char>(text[at] - '0');
    const std::uint64_t if_digit = digit < 10 ? ~std::uint64_t{0} : 0;
    simple.digits += (simple.digits * 9 + digit) & if_digit;
    others += digit < 10 ? 0U : 1U;
    point = digit < 10 ? point : at;
  }
  simple.decimals = text.size() - point - 1;
  return others == (text[point] == '.' ? 1 : 0) ? std::optional(simple) : std::nullopt;
}

}  // namespace

std::strong_ordering Integer::operator<=>(const Integer& other) const {
  if (is_negative != other.is_negative) {
    return is_negative ? std::strong_ordering::less : std::strong_ordering::greater;
  }
  return is_negative ? other.magnitude <=> magnitude : magnitude <=> other.magnitude;
}

Parsed<Integer> parse_integer(std::string_view text) {
  const std::optional<Simple> simple =
      parse_simple(text, std::numeric_limits<std::uint64_t>::digits10);
  if (simple && simple->decimals == 0) {
    return {{simple->is_negative && simple->digits != 0, simple->digits}};
  }
  return parse_any_integer(text);
}

template <class Real>
Parsed<Real> parse_real(std::string_view text) {
  // With so few digits, both sides of the division are exact, so the result is rounded only once.
  static constexpr double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (const auto simple = parse_simple(text, std::numeric_limits<Real>::digits10)) {
    const Real size = static_cast<Real>(static_cast<std::int64_t>(simple->digits)) /
                      static_cast<Real>(powers[simple->decimals]);
    return {simple->is_negative ? -size : size};
  }
  return parse_any_real<Real>(text);
}

template Parsed<float> parse_real(std::string_view);
template Parsed<double> parse_real(std::string_view);

std::optional<bool> parse_bool(std::string_view text) {
  constexpr std::pair<std::string_view, bool> spellings[] = {
      {"true", true}, {"false", false}, {"yes", true}, {"no", false}, {"on", true}, {"off", false}};
  text = trim(text);
  for (const auto& [spelling, value] : spellings) {
    if (equal_ignoring_case(text, spelling)) {
      return value;
    }
  }
  return std::nullopt;
}

std::optional<Color> parse_color(std::string_view text) {
  text = trim(text);
  if (!take(text, '#') || (text.size() != 3 && text.size() != 6 && text.size() != 8) ||
      !std::ranges::all_of(text, is_hex_digit)) {
    return std::nullopt;
  }
  const std::size_t width = text.size() == 3 ? 1 : 2;
  const auto channel = [&](std::size_t index) {
    const std::uint64_t number = parse_digits(text.substr(index * width, width), 16).value;
    return static_cast<std::uint8_t>(width == 1 ? number * 0x11 : number);
  };
  return Color{channel(0), channel(1), channel(2), text.size() == 8 ? channel(3) : Color().a};
}

std::optional<std::uint64_t> parse_size(std::string_view text) {
  constexpr std::pair<std::string_view, double> units[] = {
      {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}, {"KB", 1e3}, {"MB", 1e6}, {"GB", 1e9}};
  text = trim(text);
  for (const auto& [unit, factor] : units) {
    if (text.size() > unit.size() &&
        equal_ignoring_case(text.substr(text.size() - unit.size()), unit)) {
      const auto [number, fault] = parse_real<double>(text.substr(0, text.size() - unit.size()));
      const double bytes = number * factor + 0.5;
      const bool is_size = fault == NumberFault::none && number >= 0 && bytes < 0x1p63;
      return is_size ? std::optional(static_cast<std::uint64_t>(bytes)) : std::nullopt;
    }
  }
  const auto [bytes, fault] = parse_integer(text);
  const bool is_size = fault == NumberFault::none && !bytes.is_negative;
  return is_size ? std::optional(bytes.magnitude) : std::nullopt;
}

}  // namespace worldbake::baker
