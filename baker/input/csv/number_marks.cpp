#include "baker/input/csv/number_marks.hpp"

#include <algorithm>

#include "baker/base/support/ascii.hpp"

namespace worldbake::baker {
namespace {

/// `number` with a hyphen for a minus sign, and a plain space for each other mark that only ever
/// stands between thousands.
std::string with_plain_signs(std::string_view number) {
  std::string text(number);
  for (const auto& [sign, plain] : {std::pair<std::string_view, const char*>{"\u2212", "-"},
                                    {"\u00A0", " "},
                                    {"\u202F", " "},
                                    {"\u2019", " "},
                                    {"'", " "}}) {
    for (std::size_t at = text.find(sign); at != std::string::npos; at = text.find(sign, at)) {
      text.replace(at, sign.size(), plain);
    }
  }
  return text;
}

/// Whether some digits have marks between their thousands, and nowhere else.
bool is_in_thousands(std::string_view digits, char mark) {
  for (std::size_t place = 0; place < digits.size(); ++place) {
    const bool is_for_mark = (digits.size() - place) % 4 == 0;
    if (is_for_mark ? digits[place] != mark : !is_digit(digits[place])) {
      return false;
    }
  }
  return digits.size() % 4 != 0 && !digits.starts_with('0');
}

/// The number with a decimal point, if it is a number with that decimal mark.
std::optional<std::string> read_with_mark(std::string_view number, char decimal) {
  constexpr std::size_t longest = 400;
  const std::string text = with_plain_signs(number.substr(0, longest));
  const std::size_t start = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
  const std::size_t end = std::min(text.find_first_of(std::string{decimal, 'e', 'E'}), text.size());
  std::string whole = text.substr(start, end - start);
  std::string rest = text.substr(end);
  if (is_in_thousands(whole, decimal == '.' ? ',' : '.') || is_in_thousands(whole, ' ')) {
    std::erase_if(whole, [](char c) { return !is_digit(c); });
  }
  const std::size_t fraction = rest.starts_with(decimal) ? 1 : 0;
  if (number.size() > longest || !std::ranges::all_of(whole, is_digit) ||
      rest.find_first_not_of("0123456789eE+-", fraction) != std::string::npos) {
    return std::nullopt;
  }
  return text.substr(0, start) + whole + rest.replace(0, fraction, fraction, '.');
}

}  // namespace

void NumberMarks::observe(std::string_view number) {
  const bool suits_point = read_with_mark(number, '.').has_value();
  const bool suits_comma = read_with_mark(number, ',').has_value();
  has_point_ |= suits_point && !suits_comma;
  has_comma_ |= suits_comma && !suits_point;
}

std::optional<std::string> NumberMarks::plain(std::string_view number, bool is_whole) const {
  const std::optional<std::string> with_point = read_with_mark(number, '.');
  const std::optional<std::string> with_comma = read_with_mark(number, ',');
  if (!with_point || !with_comma || with_point == with_comma) {
    return with_point.value_or(with_comma.value_or(std::string(number)));
  }
  if (has_point_ != has_comma_) {
    return has_point_ ? with_point : with_comma;
  }
  // In a column of whole numbers, `1.000` is at least as likely to be a thousand as to be one.
  const char usual = delimiter_ == ';' ? ',' : '.';
  if (has_point_ || is_whole || number.find(usual) == std::string_view::npos) {
    return std::nullopt;
  }
  return usual == '.' ? with_point : with_comma;
}

}  // namespace worldbake::baker
