#include "baker/rebake/inputs.hpp"

#include <algorithm>
#include <set>

#include "baker/source/source_folder.hpp"
#include "baker/source/world_path.hpp"

namespace worldbake::baker {
namespace {

/// Whether Make and Ninja both have a way to spell it, in which it means nothing but a path.
bool can_be_spelt(std::string_view path) {
  return std::ranges::none_of(path,
                              [](char letter) {
                                return static_cast<unsigned char>(letter) < ' ' ||
                                       std::string_view("\\;=%|*?[]<>^`&\"'\x7F").find(letter) !=
                                           std::string_view::npos;
                              }) &&
         !path.ends_with(')') && !path.ends_with(':');
}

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
    words.insert(can_be_spelt(path) ? spell(path) : "worldbake-always-bakes");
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
