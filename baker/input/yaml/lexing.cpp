#include "baker/input/yaml/lexing.hpp"

#include <algorithm>

namespace worldbake::baker::yaml {

std::size_t line_start(std::string_view text, std::size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

std::size_t line_end(std::string_view text, std::size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty() && is_space(text.back())) {
    text.remove_suffix(1);
  }
  return text;
}

std::string_view word_at(std::string_view text, std::size_t offset) {
  text.remove_prefix(std::min(offset, text.size()));
  return text.substr(0, text.find_first_of(" \t\n,[]{}"));
}

bool is_document_start(std::string_view text, std::size_t offset) {
  return at(text, offset) == '-' && at(text, offset - 1) == '\n' &&
         text.substr(offset, 3) == "---" && is_space(at(text, offset + 3));
}

std::size_t skip_space(std::string_view text, std::size_t offset) {
  while (offset < text.size() && (is_space(text[offset]) || text[offset] == '#')) {
    offset = text[offset] == '#' ? line_end(text, offset) : offset + 1;
  }
  return offset;
}

std::size_t skip_properties(std::string_view text, std::size_t offset) {
  while (at(text, offset) == '&' || at(text, offset) == '!') {
    // A tag written as `!<...>` may hold commas.
    const std::size_t last_part =
        text.substr(offset, 2) == "!<" ? std::min(text.find('>', offset), text.size()) : offset;
    offset = skip_space(text, last_part + word_at(text, last_part).size());
  }
  return offset;
}

std::size_t closing_quote(std::string_view text, std::size_t opening) {
  const char mark = text[opening];
  for (std::size_t offset = opening + 1; offset < text.size(); ++offset) {
    const bool is_escape =
        mark == '"' ? text[offset] == '\\' : text[offset] == mark && at(text, offset + 1) == mark;
    if (is_escape) {
      ++offset;
    } else if (text[offset] == mark) {
      return offset;
    }
  }
  return none;
}

std::size_t plain_end(std::string_view text, std::size_t offset, bool in_flow) {
  const auto is_flow_mark = [&](char c) { return in_flow && is_one_of(c, ",[]{}"); };
  for (;; ++offset) {
    const char c = at(text, offset);
    const char next = at(text, offset + 1);
    if (c == '\n' || is_flow_mark(c) || (is_space(c) && next == '#') ||
        (c == ':' && (is_space(next) || is_flow_mark(next)))) {
      return offset;
    }
  }
}

}  // namespace worldbake::baker::yaml
