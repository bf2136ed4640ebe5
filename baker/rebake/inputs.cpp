#include "baker/rebake/inputs.hpp"

#include <algorithm>
#include <set>

#include "baker/source/source_folder.hpp"
#include "baker/source/world_path.hpp"
#include "baker/support/ascii.hpp"

namespace worldbake::baker {
namespace {

using namespace std::string_view_literals;

std::string spell(std::string_view path) {
  std::string text = path.starts_with('~') ? "./" : "";
  for (const char letter : path) {
    if (letter == ' ' || letter == '#' || letter == ':' || letter == '$') {
      text += letter == '$' ? '$' : '\\';
    }
    text += letter;
  }
  return text;
}

/// A Tiled project is looked for all the way up, through folders that change all the time.
bool is_above_the_root(std::string_view folder) {
  return folder.ends_with("..");
}

}  // namespace

bool fits_a_depfile(std::string_view path) {
  const auto is_special = [](char letter) {
    return is_ascii_control(letter) ||
           R"(\;=%|*?[]<>^`&"')"sv.find(letter) != std::string_view::npos;
  };
  // To Make, a name such as `.IGNORE` is a directive. It drops a `./` before it looks.
  while (path.starts_with("./")) {
    path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
  }
  const bool is_directive =
      path.size() > 1 && path[0] == '.' &&
      path.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", 1) == std::string_view::npos;
  return std::ranges::none_of(path, is_special) && !is_directive && !path.ends_with(')') &&
         !path.ends_with(':');
}

bool Inputs::have_changed() {
  return !SourceFolder(folder_, &digests_).agrees_with(observations_);
}

// A path that cannot be spelt becomes a file that never exists, so that the bake is always run.
std::string Inputs::depfile(const std::string& target) const {
  const SourceFolder folder(folder_);
  std::vector<std::string> paths = observations_.files();
  std::ranges::remove_copy_if(observations_.folders, std::back_inserter(paths), is_above_the_root);
  std::set<std::string> words;
  for (const std::string& world_path : paths) {
    const std::string path = folder.locate(world_path.empty() ? "." : world_path);
    words.insert(fits_a_depfile(path) ? spell(path) : "worldbake-always-bakes");
  }
  std::string text = spell(target) + ':';
  for (const std::string& word : words) {
    text.append(" \\\n  ").append(word);
  }
  text += '\n';
  // With a rule of its own, a file that is deleted makes Make bake again and not stop.
  for (const std::string& word : words) {
    text.append(word).append(":\n");
  }
  return text;
}

}  // namespace worldbake::baker
