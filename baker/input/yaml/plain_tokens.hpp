#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "baker/base/support/ascii.hpp"
#include "baker/input/yaml/plain_characters.hpp"

namespace worldbake::baker::yaml {

/// Thrown for text that the scanner does not know, or that yaml-cpp might read otherwise.
struct Doubt {};

inline void be_sure(bool is_plain) {
  if (!is_plain) [[unlikely]] {
    throw Doubt();
  }
}

struct Scalar {
  std::uint32_t offset;
  std::string_view text;  ///< The text is valid until the next scalar is read.
  bool is_null;
};

/// The anchor and the tag before a node, which counts as written where they start.
struct Properties {
  std::uint32_t offset = 0;
  std::string_view anchor{};
  bool replaces = false;
};

/// Steps through common YAML a token at a time. Any method may throw a Doubt.
class PlainTokens {
 public:
  /// This counts as the column of a `---`, and of the end of the text.
  static constexpr std::ptrdiff_t outside = -1;

  /// Pass this in place of the column of a scalar's collection if the scalar has to be on one line.
  static constexpr std::ptrdiff_t one_line = std::numeric_limits<std::ptrdiff_t>::max();

  /// The text must have been decoded, so that its only zero byte is the one after its end.
  explicit PlainTokens(const std::string& text) : start_(text.c_str()), next_(start_) {
    find_first_on_line(false);
  }

  char peek() const { return *next_; }
  std::uint32_t offset() const { return static_cast<std::uint32_t>(next_ - start_); }
  std::uint32_t line_offset() const { return static_cast<std::uint32_t>(line_ - start_); }
  std::ptrdiff_t column() const { return is_outside_ ? outside : next_ - line_; }
  bool is_at_line_end() const { return *next_ == '\n' || *next_ == '\0' || *next_ == '#'; }

  /// Whether the next token is this character with a space or a line end after it.
  bool is_at_indicator(char indicator) const { return *next_ == indicator && is_blank(next_[1]); }

  /// Skips `count` characters, and the spaces after them.
  void skip(std::size_t count) {
    next_ += count;
    skip_spaces();
  }

  /// Skips the rest of a line, which must be blank, and all the blank lines and comments after it.
  void end_line() {
    be_sure(is_at_line_end());
    find_first_on_line(false);
  }

  /// Skips all white space and comments, between brackets.
  void skip_in_flow() {
    if (is_at_line_end() || *next_ == '\t') {
      find_first_on_line(true);
      be_sure(!is_outside_);
    }
  }

  /// Reads a scalar, and skips the spaces after it. A quoted scalar may go on over lines that start
  /// to the right of `outer`. Of a plain scalar, this reads only the first line.
  [[gnu::always_inline]] Scalar read_scalar(bool in_flow, std::ptrdiff_t outer = one_line) {
    // Most scalars are one word, with the end of the line, a colon or a comma straight after it.
    const char* const first = next_;
    const char* const end = end_of_word(first);
    const bool is_one_word = *end == '\n' || (*end == ':' && is_blank(end[1])) ||
                             (in_flow && has(brackets_and_comma, *end));
    if (!is_one_word ||
        (has(needs_care_at_start, *first) && (*first != '-' || !is_digit(first[1])))) {
      return read_any_scalar(in_flow, outer);
    }
    const Scalar scalar{offset(), {first, end}, false};
    next_ = end;
    return scalar;
  }

  /// Goes back to the start of a plain scalar, and reads all its lines, which are those that start
  /// to the right of `outer`.
  Scalar read_wrapped(std::uint32_t start, std::ptrdiff_t outer);

  /// Reads a scalar that starts with `|` or `>`, and goes on to the first token of a later line.
  Scalar read_block_scalar(std::ptrdiff_t outer);

  /// These skip the spaces after what they read. `read_name` starts at the `&` or the `*`.
  Properties read_properties();
  std::string_view read_name();

  /// Passes a merge key and its colon, if one is next.
  bool skips_merge_key();

 private:
  static bool is_blank(char each) { return each == ' ' || each == '\n' || each == '\0'; }

  void skip_spaces() {
    const char* next = next_;
    while (*next == ' ') {
      ++next;
    }
    next_ = next;
  }

  void find_first_on_line(bool in_flow);
  Scalar read_any_scalar(bool in_flow, std::ptrdiff_t outer);
  std::string_view read_plain(bool in_flow);
  static bool ends_plain(const char* place, bool in_flow);
  std::string_view read_quoted(std::ptrdiff_t outer);
  void read_escape(std::ptrdiff_t outer);
  std::string fold_lines();

  const char* start_;
  const char* next_;
  const char* line_ = start_;
  bool is_outside_ = false;
  std::string unescaped_;
};

}  // namespace worldbake::baker::yaml
