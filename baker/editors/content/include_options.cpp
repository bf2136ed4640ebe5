#include "baker/editors/content/include_options.hpp"

#include <algorithm>

#include "baker/base/support/world_path.hpp"
#include "baker/editors/content/names.hpp"

namespace worldbake::baker::editors {

void IncludeOptions::read(Node entry, const NodeReader& reader) {
  for (const auto& [key, pattern] : {std::pair{"name", &name}, std::pair{"level", &level}}) {
    const std::optional<Node> value = entry.find(key);
    if (value && value->is_mapping()) {
      reader.complain(*value, key, R"(needs quotes if it starts with '{', as in "{stem}")");
    } else if (const auto written = value ? reader.plain_name(*value, key) : std::nullopt) {
      *pattern = written->name;
      if (name_by_pattern(*pattern, "a/b").find_first_of("{}") != std::string::npos) {
        reader.complain(*value, key, "can have only {stem}, {folder} and {path} in braces");
      }
    }
  }
  if (const std::optional<Node> value = entry.find("unused_tiles")) {
    has_unused_tiles = reader.boolean(*value, "unused_tiles").value_or(false);
  }
}

std::string name_by_pattern(std::string_view pattern, std::string_view path) {
  std::string_view folders = folder_of(path);
  while (folders.substr(0, folders.find('/')) == "..") {
    take_part(folders);
  }
  const std::pair<std::string_view, std::string_view> parts[] = {
      {"{stem}", stem_of(path)}, {"{folder}", name_in(folders)}, {"{path}", folders}};
  std::string name;
  while (!pattern.empty()) {
    const auto* part = std::ranges::find_if(
        parts, [&](const auto& each) { return pattern.starts_with(each.first); });
    const bool is_part = part != std::end(parts);
    name += is_part ? part->second : pattern.substr(0, 1);
    pattern.remove_prefix(is_part ? part->first.size() : 1);
    // A file beside the root file is in no folder, so what would follow its folder is left out.
    if (is_part && part->second.empty() && pattern.find_first_of("_-. ") == 0) {
      pattern.remove_prefix(1);
    }
  }
  return plain_name(name.empty() ? stem_of(path) : name);
}

}  // namespace worldbake::baker::editors
