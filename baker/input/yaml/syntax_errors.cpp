#include "baker/input/yaml/syntax_errors.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/support/limits.hpp"
#include "baker/input/yaml/lexing.hpp"
#include "baker/input/yaml/skim.hpp"

namespace worldbake::baker::yaml {
namespace {

constexpr std::string_view bad_escape =
    "invalid escape; in double quotes a backslash starts one, so write '\\\\' or use single quotes";
constexpr std::string_view bad_block_header =
    "'|' and '>' start a block of text on the next line; put other text that starts so in quotes";

/// The start of each of yaml-cpp's messages, and what we say instead.
constexpr std::pair<std::string_view, std::string_view> rewordings[] = {
    {"unknown escape", bad_escape},
    {"bad character found while scanning hex", bad_escape},
    {"invalid unicode", "this escape is not a Unicode character"},
    {"unexpected character in block", bad_block_header},
    {"cannot set zero indentation", bad_block_header},
    {"alias not found", "'*' starts an alias; put text that starts with it in quotes"},
    {"anchor not found", "'&' starts an anchor; put text that starts with it in quotes"},
    {"illegal block entry",
     "a list item cannot start here; give it a line of its own, or put a '-' that is text in "
     "quotes"},
    {"illegal map key", "a '?' and a space start a key; put text that starts so in quotes"},
    {"illegal map value",
     "unexpected ':'; line up this key with the others, or put text that holds ': ' in quotes"},
    {"illegal flow end", "this bracket closes nothing; remove it, or put the text in quotes"},
    {"end of map not found",
     "expected a key here; line it up with the keys before it, and end it with ': '"},
    {"end of sequence not found", "expected a '- ' item here; line it up with the items before it"},
};

std::string_view rest_of_line(std::string_view text, std::size_t offset) {
  return trim_end(text.substr(offset, line_end(text, offset) - offset));
}

bool starts_line(std::string_view text, std::size_t offset) {
  return text.find_first_not_of(" \t", line_start(text, offset)) == offset;
}

/// A quote that is not closed on its own line is to blame for any trouble up to the line where it
/// is closed.
std::optional<Mistake> blame_quote(std::string_view text, std::size_t offset, const Skim& before) {
  if (before.runaway_quote == none) {
    return std::nullopt;
  }
  const std::size_t closing = closing_quote(text, before.runaway_quote);
  if (closing != none && line_end(text, closing) < offset) {
    return std::nullopt;
  }
  // A bad escape in a properly closed text of several lines is a mistake of its own.
  const bool is_inside = closing != none && offset <= closing;
  if (is_inside && at(text, offset - 1) != '\n' && is_one_of(at(text, closing + 1), " \n,]}")) {
    return std::nullopt;
  }
  return explain_open_quote(text, before.runaway_quote);
}

std::optional<Mistake> blame_bracket(std::string_view text, const Skim& before) {
  if (before.hidden_colour != none) {
    return Mistake{before.hidden_colour,
                   fmt::format("'#' starts a comment, which hides the rest of this line; put the "
                               "colour in quotes: \"{}\"",
                               word_at(text, before.hidden_colour))};
  }
  const std::size_t bracket = before.open_brackets.back();
  if (!std::ranges::binary_search(skim(text, text.size()).open_brackets, bracket)) {
    return std::nullopt;
  }
  return Mistake{bracket, fmt::format("this '{}' is never closed; add the missing '{}'",
                                      text[bracket], text[bracket] == '[' ? ']' : '}')};
}

std::optional<Mistake> blame_tab(std::string_view text, std::size_t offset) {
  const std::size_t start = line_start(text, offset);
  const std::size_t tab = text.find_first_not_of(" -", start);
  if (at(text, tab) != '\t') {
    return std::nullopt;
  }
  return Mistake{tab, "a tab cannot indent YAML; use spaces"};
}

/// A key with no `:` runs on into the next line, and yaml-cpp then fails at that line's `:`.
std::optional<Mistake> blame_line_above(std::string_view text, std::size_t offset) {
  const std::size_t above = trim_end(text.substr(0, line_start(text, offset))).size();
  std::size_t start = line_start(text, above);
  while (at(text, start) == ' ' || text.substr(start, 2) == "- ") {
    ++start;
  }
  const bool is_entry = start < above && !is_one_of(text[start], "#\"'[]{}&*!-") &&
                        at(text, plain_end(text, start, false)) != ':';
  return is_entry ? std::optional(explain_missing_colon(text, start, false)) : std::nullopt;
}

/// yaml-cpp forgets that a long scalar could be a key, and then fails at its `:`.
std::optional<Mistake> blame_long_key(std::string_view text, std::size_t colon) {
  constexpr std::size_t longest = 1024;
  const std::size_t start = text.find_first_not_of(" -", line_start(text, colon));
  if (start >= colon || colon - start <= longest) {
    return std::nullopt;
  }
  const std::size_t end = is_quote(text[start]) ? skip_space(text, closing_quote(text, start) + 1)
                                                : plain_end(text, start, false);
  return end == colon ? std::optional(explain_distant_colon(start)) : std::nullopt;
}

Mistake reword(std::string_view text, std::size_t offset, std::string_view complaint,
               bool in_flow) {
  if (complaint.starts_with("the referenced anchor")) {
    return {offset, fmt::format("the alias {} names no anchor earlier in this document; if it is "
                                "meant as text, put it in quotes",
                                quote(word_at(text, offset)))};
  }
  if (complaint.starts_with("unknown token")) {
    return {offset, fmt::format("unquoted text cannot start with {}; put it in quotes",
                                quote(text.substr(offset, 1)))};
  }
  if (in_flow && (complaint.starts_with("end of") || complaint.starts_with("illegal"))) {
    return {offset,
            "expected a ',' or a closing bracket by here; inside brackets, put text that holds "
            "punctuation in quotes"};
  }
  if (complaint.starts_with("end of") && offset < text.size() && !starts_line(text, offset)) {
    return {offset,
            fmt::format(
                "{} comes after the end of a value; remove it, or put the whole value in quotes",
                quote(rest_of_line(text, offset)))};
  }
  for (const auto& [start, wording] : rewordings) {
    if (complaint.starts_with(start)) {
      return {offset, std::string(wording)};
    }
  }
  return {offset, fmt::format("invalid YAML: {}", complaint.substr(0, complaint.find(':')))};
}

}  // namespace

Mistake explain_complaint(std::string_view text, std::size_t offset, std::string_view complaint) {
  const Skim before = skim(text, offset);
  const bool in_flow = !before.open_brackets.empty();
  std::optional<Mistake> cause = blame_quote(text, offset, before);
  if (!cause) {
    cause = in_flow ? blame_bracket(text, before) : blame_tab(text, offset);
  }
  if (!cause && complaint.starts_with("illegal map value")) {
    cause = blame_long_key(text, offset);
    if (!cause) {
      cause = blame_line_above(text, offset);
    }
  }
  return cause ? *cause : reword(text, offset, complaint, in_flow);
}

Mistake explain_hidden_document(std::string_view text, std::size_t offset) {
  if (const std::optional<Mistake> cause = blame_quote(text, offset, skim(text, offset))) {
    return *cause;
  }
  const bool is_stray = !starts_line(text, offset) || at(text, offset) == ',';
  return {offset, fmt::format("{} comes after the end of the document; {}",
                              quote(rest_of_line(text, offset)),
                              is_stray ? "remove it"
                                       : "check its indentation against the first line's, or "
                                         "start a new document with '---'")};
}

Mistake explain_missing_colon(std::string_view text, std::size_t offset, bool in_flow) {
  const std::string_view entry =
      trim_end(text.substr(offset, plain_end(text, offset, in_flow) - offset));
  std::string_view advice = "write 'key: value'";
  if (entry.find(':') != none) {
    advice = "put a space after the ':'";
  } else if (at(text, offset - 1) == ',' && is_digit(at(text, offset - 2)) &&
             is_digit(at(text, offset))) {
    advice = "a comma ends an entry, so write decimals with a point, and no thousands separator";
  } else if (in_flow) {
    advice = "write 'key: value', or put text that holds a comma in quotes";
  }
  return {offset, fmt::format("{} is a key with no value; {}", quote(entry), advice)};
}

Mistake explain_distant_colon(std::size_t offset) {
  return {offset, "a key and its ':' must be on one line, and within 1,024 bytes"};
}

Mistake explain_extra_comma(std::string_view text, std::size_t offset) {
  const std::size_t previous = trim_end(text.substr(0, offset)).size() - 1;
  const std::size_t from = is_one_of(at(text, previous), ",[{") ? previous : offset;
  return {offset, fmt::format("{} leaves an empty item; remove the extra comma, or fill it in",
                              quote(text.substr(from, offset + 1 - from)))};
}

Mistake explain_deep_nesting(std::size_t offset) {
  return {offset, fmt::format("nesting is deeper than the limit of {} levels", limits::nesting)};
}

Mistake explain_open_quote(std::string_view text, std::size_t offset) {
  return {offset, fmt::format("this quote is not closed; add the missing {} or, if the text goes "
                              "on, indent its further lines",
                              text[offset])};
}

}  // namespace worldbake::baker::yaml
