#include "baker/input/yaml/skim.hpp"

#include <algorithm>
#include <utility>

#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"

namespace worldbake::baker::yaml {
namespace {

bool is_colour(std::string_view word) {
  const std::string_view digits = word.substr(1);
  return (digits.size() == 3 || digits.size() == 6 || digits.size() == 8) &&
         std::ranges::all_of(digits, is_hex_digit);
}

class Skimmer {
 public:
  explicit Skimmer(std::string_view text) : text_(text) {}

  Skim run(std::size_t end) {
    for (std::size_t offset = 0; offset < end && !found_.is_bottomless();) {
      offset = token(offset);
    }
    return std::move(found_);
  }

 private:
  bool in_flow() const { return !found_.open_brackets.empty(); }

  // Each of these methods returns the offset after what it read.

  std::size_t token(std::size_t offset) {
    const char c = text_[offset];
    if (c == '\n') {
      line_ = offset + 1;
      in_value_ = false;
      node_column_ = in_flow() ? node_column_ : none;
      return offset + 1;
    }
    if (is_space(c)) {
      return offset + 1;
    }
    const bool is_wrapped = std::exchange(may_wrap_, false) && offset - line_ > parent_column_;
    if (c == '#') {
      return comment(offset);
    }
    if (is_wrapped) {
      return plain(offset, true);
    }
    if (is_document_start(text_, offset)) {
      return offset + 3;
    }
    node_column_ = node_column_ == none ? offset - line_ : node_column_;
    if (is_one_of(c, ",[]{}")) {
      return flow_mark(offset);
    }
    if (c == '&' || c == '!') {
      return offset + word_at(text_, offset).size();
    }
    if ((is_one_of(c, "-?:") && is_space(at(text_, offset + 1))) || (c == ':' && in_flow())) {
      return indicator(offset);
    }
    if (is_one_of(c, "|>") && !in_flow()) {
      return continuation(line_end(text_, offset));
    }
    return is_quote(c) ? quoted(offset) : plain(offset, c != '*');
  }

  std::size_t indicator(std::size_t offset) {
    in_value_ = text_[offset] == ':';
    if (!in_flow()) {
      parent_column_ = std::exchange(node_column_, none);
    }
    return offset + 1;
  }

  std::size_t comment(std::size_t offset) {
    if (in_flow() && found_.hidden_colour == none && is_colour(word_at(text_, offset))) {
      found_.hidden_colour = offset;
    }
    return line_end(text_, offset);
  }

  std::size_t flow_mark(std::size_t offset) {
    const char c = text_[offset];
    const char innermost = in_flow() ? text_[found_.open_brackets.back()] : ' ';
    if (c == '[' || c == '{') {
      found_.open_brackets.push_back(offset);
    } else if ((innermost == '[' && c == ']') || (innermost == '{' && c == '}')) {
      found_.open_brackets.pop_back();
    }
    if (!in_flow()) {
      found_.hidden_colour = none;
    }
    in_value_ = false;
    return offset + 1;
  }

  /// Skips the lines from `offset` on that are blank, or are indented more than the key or dash
  /// before them.
  std::size_t continuation(std::size_t offset) const {
    while (offset < text_.size()) {
      const std::size_t content = text_.find_first_not_of(' ', offset + 1);
      if (at(text_, content) != '\n' && content - (offset + 1) <= parent_column_) {
        break;
      }
      offset = line_end(text_, offset + 1);
    }
    return offset;
  }

  std::size_t quoted(std::size_t offset) {
    const std::size_t closing = closing_quote(text_, offset);
    if (closing == none || text_.substr(offset, closing - offset).find('\n') != none) {
      found_.runaway_quote = offset;
    }
    return closing == none ? text_.size() : closing + 1;
  }

  /// An alias is read like text, but cannot go on in the next line.
  std::size_t plain(std::size_t offset, bool is_text) {
    const std::size_t end = std::max(plain_end(text_, offset, in_flow()), offset + 1);
    const std::string_view written = text_.substr(offset, end - offset);
    for (std::size_t space = written.find(no_break_space); space != none;
         space = written.find(no_break_space, space + 1)) {
      // Within a value, a no-break space is ordinary text, as in French punctuation.
      const bool follows_indicator =
          at(written, space - 1) == ':' || written.substr(0, space) == "-";
      if (space == 0 || (follows_indicator && !in_value_)) {
        found_.false_space = std::min(found_.false_space, offset + space);
      }
    }
    may_wrap_ = is_text && !in_flow() && at(text_, end) == '\n';
    return end;
  }

  std::string_view text_;
  Skim found_;
  std::size_t line_ = 0;           ///< Where the current line starts.
  std::size_t parent_column_ = 0;  ///< The column of the last key or dash.
  bool in_value_ = false;          ///< The entry's `:` has been seen on this line.
  bool may_wrap_ = false;          ///< The last token was unquoted text that ended its line.
  /// The column of the first token since the line's start or its last `-`, `?` or `:`, outside
  /// brackets. A `:` makes a key of what starts there.
  std::size_t node_column_ = none;
};

}  // namespace

std::size_t find_bottomless_nesting(std::string_view text) {
  // Counting every bracket, even those in text, rules out most files far sooner than a skim.
  std::size_t depth = 0;
  const auto goes_too_deep = [&](char c) {
    depth += c == '[' || c == '{' ? 1 : 0;
    depth -= (c == ']' || c == '}') && depth > 0 ? 1 : 0;
    return depth > Skim::most_brackets;
  };
  const Skim found = std::ranges::any_of(text, goes_too_deep) ? skim(text, text.size()) : Skim();
  return found.is_bottomless() ? found.open_brackets[limits::nesting] : none;
}

Skim skim(std::string_view text, std::size_t end) {
  return Skimmer(text).run(std::min(end, text.size()));
}

}  // namespace worldbake::baker::yaml
