#include <algorithm>

#include "baker/input/yaml/lexing.hpp"
#include "baker/input/yaml/scalar_repairs.hpp"

namespace worldbake::baker::yaml {

bool is_written_null(std::string_view text, std::size_t offset, bool in_flow) {
  if (!is_one_of(at(text, offset), "~nN")) {
    return false;
  }
  const std::size_t end = plain_end(text, offset, in_flow);
  return at(text, end) != ':' && is_null_word(trim_end(text.substr(offset, end - offset)));
}

std::size_t after_colon(std::string_view text, std::size_t key, std::size_t next, bool in_flow) {
  std::size_t offset = skip_properties(text, key);
  if (is_quote(at(text, offset))) {
    offset = skip_space(text, std::min(closing_quote(text, offset), next) + 1);
    return offset < next && text[offset] == ':' ? offset + 1 : none;
  }
  // After a `?`, a key may take several lines.
  while (offset < next) {
    const std::size_t end = plain_end(text, offset, in_flow);
    if (end < next && text[end] == ':') {
      return end + 1;
    }
    offset = skip_space(text, end + 1);
  }
  return none;
}

std::size_t after_dash(std::string_view text, std::size_t next) {
  // No text can be on the dash's line or those after it, so every `#` there starts a comment.
  for (std::size_t end = next; end != none;) {
    const std::size_t start = line_start(text, end);
    const std::string_view line = text.substr(start, end - start);
    const std::string_view content = trim_end(line.substr(0, line.find('#')));
    if (!content.empty()) {
      return start + content.size();
    }
    end = start - 1;
  }
  return next;
}

}  // namespace worldbake::baker::yaml
