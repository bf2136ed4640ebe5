#include "baker/input/yaml/plain_tokens.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <iterator>

#include <utf8.h>

#include "baker/input/yaml/lexing.hpp"
#include "baker/input/yaml/surrogates.hpp"

namespace worldbake::baker::yaml {
namespace {

using namespace std::string_view_literals;

constexpr CharacterSet in_names =
    set_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./");

bool can_start_scalar(const char* first) {
  return !has(cannot_start_plain, *first) && (*first != '/' || first[1] != '/') &&
         (*first != '-' || !has(may_end_plain, first[1]));
}

}  // namespace

void PlainTokens::find_first_on_line(bool in_flow) {
  for (;; ++next_) {
    skip_spaces();
    if (*next_ == '#') {
      be_sure(next_ == line_ || is_space(next_[-1]));
      next_ += std::strcspn(next_, "\n");
    }
    if (*next_ == '\n') {
      line_ = next_ + 1;
    } else if (*next_ != '\t' || !in_flow) {
      break;
    }
  }
  is_outside_ = *next_ == '\0';
  if (next_ == line_ && (*next_ == '-' || *next_ == '.') && next_[1] == *next_ &&
      next_[2] == *next_) {
    be_sure(*next_ == '-' && is_blank(next_[3]));
    is_outside_ = true;
  }
}

[[gnu::noinline]] Scalar PlainTokens::read_any_scalar(bool in_flow, std::ptrdiff_t outer) {
  const std::uint32_t start = offset();
  const bool is_quoted = is_quote(*next_);
  be_sure(can_start_scalar(next_));
  const std::string_view text = is_quoted ? read_quoted(outer) : read_plain(in_flow);
  skip_spaces();
  return {start, text, !is_quoted && is_null_word(text)};
}

Scalar PlainTokens::read_wrapped(std::uint32_t start, std::ptrdiff_t outer) {
  next_ = start_ + start;
  be_sure(!is_quote(*next_));
  unescaped_ = read_plain(false);
  while (*next_ == '\n') {
    const std::string gap = fold_lines();
    if (next_ - line_ <= outer || is_at_line_end()) {
      find_first_on_line(false);
      return {start, unescaped_, false};
    }
    be_sure(*next_ != ':');
    unescaped_.append(gap).append(read_plain(false));
  }
  skip_spaces();
  end_line();
  return {start, unescaped_, false};
}

// This leaves out a stated indentation, `+`, and lines that yaml-cpp folds in ways of its own.
Scalar PlainTokens::read_block_scalar(std::ptrdiff_t outer) {
  const std::uint32_t start = offset();
  const bool is_folded = *next_ == '>';
  const bool is_stripped = next_[1] == '-';
  skip(is_stripped ? 2 : 1);
  if (*next_ == '#' && next_[-1] == ' ') {
    next_ += std::strcspn(next_, "\n");
  }
  be_sure(*next_ == '\n');
  const std::size_t indentation = std::strspn(next_ + 1, " ");
  be_sure(static_cast<std::ptrdiff_t>(indentation) > outer && next_[1 + indentation] != '\n');
  unescaped_.clear();
  for (std::size_t line_ends = 0;; ++line_ends) {
    line_ = next_ + 1;
    const std::string_view line(line_, std::strcspn(line_, "\n"));
    const std::size_t spaces = std::min(line.find_first_not_of(' '), line.size());
    const bool is_blank_line = spaces == line.size();
    be_sure(is_blank_line ? spaces <= indentation : line[spaces] != '\t');
    if (is_blank_line ? line_[spaces] == '\0' : spaces < indentation) {
      break;
    }
    next_ = line_ + line.size();
    be_sure(*next_ == '\n' && (!is_folded || spaces <= indentation));
    if (!is_blank_line) {
      unescaped_.append(is_folded && line_ends == 1 ? " " : "");
      unescaped_.append(line_ends - (is_folded && line_ends != 0 ? 1 : 0), '\n');
      unescaped_.append(line.substr(indentation));
      line_ends = 0;
    }
  }
  be_sure(!unescaped_.empty());
  find_first_on_line(false);
  return {start, unescaped_.append(is_stripped ? "" : "\n"), false};
}

Properties PlainTokens::read_properties() {
  constexpr std::string_view tag = "!replace";
  Properties properties{offset()};
  while (*next_ == '&' || *next_ == '!') {
    if (*next_ == '&') {
      be_sure(properties.anchor.empty());
      properties.anchor = read_name();
    } else {
      be_sure(!properties.replaces && std::strncmp(next_, tag.data(), tag.size()) == 0);
      properties.replaces = true;
      skip(tag.size());
    }
    be_sure(next_[-1] == ' ' || *next_ == '\n');
  }
  return properties;
}

std::string_view PlainTokens::read_name() {
  const char* const first = ++next_;
  while (has(in_names, *next_)) {
    ++next_;
  }
  const std::string_view name(first, next_);
  be_sure(!name.empty() && (is_blank(*next_) || is_one_of(*next_, ",]}")));
  skip_spaces();
  return name;
}

bool PlainTokens::skips_merge_key() {
  const bool is_one = *next_ == '<' && next_[1] == '<' && next_[2] == ':' && next_[3] == ' ';
  if (is_one) {
    skip(3);
  }
  return is_one;
}

// Folds the lines of a scalar. A line end stands for a space, unless blank lines follow it. Each
// blank line then stands for a line end.
std::string PlainTokens::fold_lines() {
  std::size_t count = 0;
  for (; *next_ == '\n'; skip(1)) {
    line_ = next_ + 1;
    ++count;
  }
  return count == 1 ? " " : std::string(count - 1, '\n');
}

std::string_view PlainTokens::read_plain(bool in_flow) {
  const char* const first = next_;
  const char* end = end_of_word(first);
  while (!ends_plain(end, in_flow)) {
    end = end_of_word(end + 1);
  }
  next_ = end;
  while (end[-1] == ' ') {
    --end;
  }
  return {first, end};
}

bool PlainTokens::ends_plain(const char* place, bool in_flow) {
  switch (*place) {
    case '\0':
    case '\n':
      return true;
    case ':':
      be_sure(!in_flow || !has(brackets_and_comma, place[1]));
      return is_blank(place[1]);
    case ' ':
      return place[1] == '#';
    case '\t':
      throw Doubt();
    case '?':
      be_sure(place[-1] != ' ');
      return false;
    case '\xC2':
      be_sure(place[1] != '\xA0');
      return false;
    default:
      return in_flow;
  }
}

[[gnu::noinline]] std::string_view PlainTokens::read_quoted(std::ptrdiff_t outer) {
  const char mark = *next_++;
  unescaped_.clear();
  while (true) {
    const std::string_view piece(next_, std::strcspn(next_, mark == '"' ? "\"\\\n\t" : "'\n\t"));
    next_ += piece.size();
    if (*next_ == '\n') {
      unescaped_.append(piece.substr(0, piece.find_last_not_of(' ') + 1)).append(fold_lines());
      be_sure(column() > outer);
      continue;
    }
    be_sure(*next_ == mark || *next_ == '\\');
    if (*next_++ == '\\') {
      unescaped_ += piece;
      read_escape(outer);
    } else if (mark == '\'' && *next_ == mark) {
      unescaped_.append(piece).push_back(*next_++);
    } else {
      return unescaped_.empty() ? piece : unescaped_.append(piece);
    }
  }
}

// Reads the escapes that JSON has, except for surrogates and the rarer control characters, and the
// escapes that continue a line.
void PlainTokens::read_escape(std::ptrdiff_t outer) {
  if (*next_ == '\n') {
    be_sure(fold_lines() == " " && column() > outer);
    return;
  }
  if (const std::size_t found = R"("\/nrt )"sv.find(*next_); found != none) {
    unescaped_ += "\"\\/\n\r\t "[found];
    ++next_;
    return;
  }
  be_sure(*next_ == 'u' && std::strspn(next_ + 1, "0123456789abcdefABCDEF") >= 4);
  std::uint32_t unit = 0;
  next_ = std::from_chars(next_ + 1, next_ + 5, unit, 16).ptr;
  be_sure(unit >= ' ' && !is_high_surrogate(unit) && !is_low_surrogate(unit));
  utf8::unchecked::append(unit, std::back_inserter(unescaped_));
}

}  // namespace worldbake::baker::yaml
