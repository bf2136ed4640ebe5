#include "baker/input/yaml/lexing.hpp"
#include "baker/input/yaml/skim.hpp"
#include "baker/input/yaml/syntax_errors.hpp"

namespace worldbake::baker::yaml {
namespace {

bool is_conflict_marker(std::string_view line) {
  constexpr std::size_t marker_size = 7;
  const std::string_view marker = line.substr(0, marker_size);
  return (marker == "<<<<<<<" || marker == "=======" || marker == ">>>>>>>") &&
         is_space(at(line, marker_size));
}

/// A document that starts with a bracket has no block scalars, so a line that looks like a comment
/// cannot be part of one.
bool is_json_comment(std::string_view text, std::size_t line) {
  const std::size_t content = text.find_first_not_of(" \t", line);
  return at(text, content) == '/' && at(text, content + 1) == '/' &&
         (content == 0 || text[0] == '{') && text.find("\n---") == none;
}

std::optional<Mistake> find_foreign_line(std::string_view text) {
  std::size_t next_document = 0;
  for (std::size_t start = 0; start < text.size(); start = line_end(text, start) + 1) {
    if (is_json_comment(text, start)) {
      return Mistake{text.find('/', start),
                     "'//' does not start a comment in JSON or YAML; use '#'"};
    }
    if (text[start] == ' ') {
      continue;
    }
    if (is_conflict_marker(text.substr(start))) {
      return Mistake{start,
                     "this is a merge conflict marker; keep one side of the conflict and delete "
                     "the markers"};
    }
    if (text.substr(start).starts_with("```")) {
      return Mistake{start, "this is a Markdown code fence, not YAML; delete the line"};
    }
    // yaml-cpp would drop the line unseen, as a directive for a document that never comes.
    if (text[start] == '%' && next_document <= start) {
      next_document = text.find("\n---", start);
    }
    if (next_document == none) {
      return Mistake{start,
                     "'%' starts a directive, which needs a '---' after it; put text that starts "
                     "with '%' in quotes"};
    }
  }
  return std::nullopt;
}

std::optional<Mistake> find_false_space(std::string_view text) {
  const std::size_t offset =
      text.find(no_break_space) == none ? none : skim(text, text.size()).false_space;
  if (offset == none) {
    return std::nullopt;
  }
  return Mistake{offset,
                 "this is a no-break space (U+00A0), which YAML does not take for a space; replace "
                 "each with an ordinary space, or put text that needs one in quotes"};
}

}  // namespace

std::optional<Mistake> find_foreign_text(std::string_view text) {
  const std::optional<Mistake> line = find_foreign_line(text);
  return line ? line : find_false_space(text);
}

}  // namespace worldbake::baker::yaml
