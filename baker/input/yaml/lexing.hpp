#pragma once

#include <cstddef>
#include <string_view>

// Small questions about YAML text, for what yaml-cpp's events do not tell.
namespace worldbake::baker::yaml {

inline constexpr std::size_t none = std::string_view::npos;

/// The byte at `offset`. Outside the text it gives a line end, so callers need not test the bounds.
constexpr char at(std::string_view text, std::size_t offset) {
  return offset < text.size() ? text[offset] : '\n';
}

constexpr bool is_one_of(char c, std::string_view characters) {
  return characters.find(c) != none;
}

constexpr bool is_space(char c) {
  return c == ' ' || c == '\t' || c == '\n';
}

constexpr bool is_quote(char c) {
  return c == '"' || c == '\'';
}

constexpr bool is_null_word(std::string_view word) {
  return word == "~" || word == "null" || word == "Null" || word == "NULL";
}

std::size_t line_start(std::string_view text, std::size_t offset);
std::size_t line_end(std::string_view text, std::size_t offset);

/// `text` without the spaces, tabs and line ends at its end.
std::string_view trim_end(std::string_view text);

/// The characters from `offset` up to a space, a comma or a bracket.
std::string_view word_at(std::string_view text, std::size_t offset);

/// Whether the `---` that starts a document is at `offset`.
bool is_document_start(std::string_view text, std::size_t offset);

/// The next offset that is in neither white space nor a comment.
std::size_t skip_space(std::string_view text, std::size_t offset);

/// Where the content of the node at `offset` starts, after any anchor and tag.
std::size_t skip_properties(std::string_view text, std::size_t offset);

/// The offset of the quote that closes the one at `opening`, or `none`.
std::size_t closing_quote(std::string_view text, std::size_t opening);

/// Where the unquoted text at `offset` ends on its line.
std::size_t plain_end(std::string_view text, std::size_t offset, bool in_flow);

}  // namespace worldbake::baker::yaml
