#include "baker/editors/tiled/map_pattern.hpp"

#include <array>
#include <charconv>
#include <new>
#include <string>

#include <fmt/format.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/diagnostics/wording.hpp"

namespace worldbake::baker::editors::tiled {
namespace {

/// The limit is far more steps than any sensible pattern takes on a file's name.
constexpr std::string_view step_limit = "(*LIMIT_MATCH=100000)";

std::string describe_error(int code) {
  std::array<char, 256> text{};
  pcre2_get_error_message(code, reinterpret_cast<PCRE2_UCHAR*>(text.data()), text.size());
  return text.data();
}

/// As in Tiled, anything but a whole number counts as zero.
double captured_number(std::string_view text) {
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  int number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

MapPattern::MapPattern(Node expression) : place_(expression.location()) {
  const std::string text = fmt::format("{}{}", step_limit, expression.text());
  int error = 0;
  PCRE2_SIZE offset = 0;
  code_.reset(pcre2_compile(reinterpret_cast<PCRE2_SPTR>(text.data()), text.size(),
                            PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &error, &offset, nullptr),
              pcre2_code_free);
  if (code_ == nullptr) {
    throw Damage{place_, "this is not a valid regular expression: " + describe_error(error)};
  }
  std::uint32_t groups = 0;
  pcre2_pattern_info(code_.get(), PCRE2_INFO_CAPTURECOUNT, &groups);
  if (groups != 2) {
    throw Damage{place_,
                 fmt::format("a pattern needs 2 groups, for x and y, but this has {}", groups)};
  }
}

std::optional<Pair> MapPattern::match(std::string_view file_name) const {
  const std::shared_ptr<pcre2_match_data> found(
      pcre2_match_data_create_from_pattern(code_.get(), nullptr), pcre2_match_data_free);
  if (found == nullptr) {
    throw std::bad_alloc();
  }
  const int result = pcre2_match(code_.get(), reinterpret_cast<PCRE2_SPTR>(file_name.data()),
                                 file_name.size(), 0, 0, found.get(), nullptr);
  if (result == PCRE2_ERROR_NOMATCH) {
    return std::nullopt;
  }
  if (result < 0) {
    throw Damage{place_, fmt::format("this pattern cannot be tried on {}: {}", quote(file_name),
                                     describe_error(result))};
  }
  const PCRE2_SIZE* bounds = pcre2_get_ovector_pointer(found.get());
  const auto group = [&](std::size_t number) {
    const PCRE2_SIZE start = bounds[2 * number];
    return start == PCRE2_UNSET
               ? 0
               : captured_number(file_name.substr(start, bounds[2 * number + 1] - start));
  };
  return Pair{group(1), group(2)};
}

}  // namespace worldbake::baker::editors::tiled
