#include "baker/cooking/raw/depfile.hpp"

#include <algorithm>
#include <utility>

namespace worldbake::baker {
namespace {

/// Removes the next line from `text`, and joins to it those that a `\` continues it with.
std::string take_rule(std::string_view& text) {
  std::string rule;
  for (bool goes_on = true; goes_on && !text.empty();) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    goes_on = line.ends_with('\\');
    rule.append(line.substr(0, line.size() - (goes_on ? 1 : 0))).append(goes_on ? " " : "");
  }
  return rule;
}

void add_prerequisites(std::string_view rest, std::set<std::string>& paths) {
  std::string path;
  for (; !rest.empty() && !(path.empty() && rest[0] == '#'); rest.remove_prefix(1)) {
    if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("\\:") ||
        rest.starts_with("$$")) {
      rest.remove_prefix(1);
      path += rest[0];
    } else if (rest[0] == ' ' || rest[0] == '\t') {
      paths.insert(std::exchange(path, {}));
    } else {
      path += rest[0];
    }
  }
  paths.insert(path);
}

/// The colon of a drive, as in `C:\art`, ends no target.
std::size_t end_of_targets(std::string_view rule) {
  const bool has_drive = rule.find(":\\") == 1 || rule.find(":/") == 1;
  return rule.find(':', has_drive ? 2 : 0);
}

}  // namespace

std::set<std::string> parse_depfile(std::string_view text) {
  std::set<std::string> paths;
  while (!text.empty()) {
    const std::string rule = take_rule(text);
    if (const std::size_t colon = end_of_targets(rule); colon != std::string::npos) {
      add_prerequisites(std::string_view(rule).substr(colon + 1), paths);
    } else if (!rule.starts_with('#')) {
      paths.insert(rule);
    }
  }
  paths.erase("");
  return paths;
}

}  // namespace worldbake::baker
