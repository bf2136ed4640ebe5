#include <algorithm>

#include "baker/input/yaml/lexing.hpp"
#include "baker/input/yaml/scalar_repairs.hpp"

namespace worldbake::baker::yaml {
namespace {

/// The size of the escape for a line end that `text` starts with, or 0.
std::size_t escaped_line_end(std::string_view text) {
  for (const std::string_view escape :
       {"\\n", "\\x0a", "\\x0A", "\\u000a", "\\u000A", "\\U0000000a", "\\U0000000A"}) {
    if (text.starts_with(escape)) {
      return escape.size();
    }
  }
  return 0;
}

/// How many line ends the text between two quotes ends in, from blank lines and escapes alike.
std::size_t count_final_line_ends(std::string_view inside, bool has_escapes) {
  std::size_t count = 0;
  while (!inside.empty()) {
    const bool is_escape = has_escapes && inside.front() == '\\';
    const bool joins_lines = is_escape && at(inside, 1) == '\n';
    const std::string_view gap =
        inside.substr(0, inside.find_first_not_of(" \t\n", joins_lines ? 1 : 0));
    const auto breaks = static_cast<std::size_t>(std::ranges::count(gap, '\n'));
    std::size_t size = is_escape ? 2 : std::max<std::size_t>(gap.size(), 1);
    if (joins_lines || breaks > 1) {
      count += breaks - 1;
      size = gap.size();
    } else if (is_escape && escaped_line_end(inside) != 0) {
      ++count;
      size = escaped_line_end(inside);
    } else {
      count = 0;
    }
    inside.remove_prefix(std::min(size, inside.size()));
  }
  return count;
}

}  // namespace

std::string with_final_line_ends(std::string_view value, std::string_view quoted) {
  if (quoted.find('\n') == none) {
    return std::string(value);
  }
  const std::string_view inside = quoted.substr(1, quoted.size() - 2);
  return std::string(value.substr(0, value.find_last_not_of('\n') + 1))
      .append(count_final_line_ends(inside, quoted.front() == '"'), '\n');
}

}  // namespace worldbake::baker::yaml
