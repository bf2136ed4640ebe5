#include "baker/rebake/inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "baker/base/support/ascii.hpp"
#include "baker/base/support/world_path.hpp"
#include "baker/input/folder/source_folder.hpp"

namespace worldbake::baker {
namespace {

using namespace std::string_view_literals;

/// Make, Ninja and CMake all know the colon of a drive on Windows for what it is.
std::string_view after_drive(std::string_view path) {
  return path.substr(std::filesystem::path(path).root_name().string().size());
}

std::string spell(std::string_view path) {
  const std::string_view rest = after_drive(path);
  std::string text(path.starts_with('~') ? "./" : path.substr(0, path.size() - rest.size()));
  for (const char letter : rest) {
    if (letter == ' ' || letter == '#' || letter == ':' || letter == '$') {
      text += letter == '$' ? '$' : '\\';
    }
    text += letter;
  }
  return text;
}

std::set<std::string> named_files(const Observations& observations) {
  std::set<std::string> paths;
  for (const auto& [query, answer] : observations.answers) {
    if (query.first == InputKind::contents || query.first == InputKind::existence) {
      paths.insert(query.second);
    }
  }
  return paths;
}

}  // namespace

bool fits_a_depfile(std::string_view path) {
  const auto is_special = [](char letter) {
    return is_ascii_control(letter) ||
           R"(\;=%|*?[]<>^`&"')"sv.find(letter) != std::string_view::npos;
  };
  // To Make, a name such as `.IGNORE` is a directive, and Make drops a `./` before it looks at the
  // name.
  while (path.starts_with("./")) {
    path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
  }
  const bool is_directive =
      path.size() > 1 && path[0] == '.' &&
      path.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", 1) == std::string_view::npos;
  return std::ranges::none_of(path, is_special) && !is_directive && !path.ends_with(')') &&
         !path.ends_with(':');
}

// The root is worked out again, since a source that was missing may now be a folder.
bool Inputs::have_changed() {
  return Root(root_.source, root_.allowed, root_.programs) != root_ ||
         !SourceFolder(root_, &digests_).agrees_with(observations_);
}

std::vector<std::string> Inputs::files() const {
  const SourceFolder folder(root_);
  std::vector<std::string> paths;
  for (const std::string& world_path : named_files(observations_)) {
    paths.push_back(folder.locate(world_path));
  }
  for (const auto& [name, program] : root_.programs.paths) {
    paths.push_back(program);
  }
  return paths;
}

// A path that a depfile cannot spell is replaced by a file that never exists, so that the bake is
// always run.
std::string Inputs::depfile(const std::string& target) const {
  const SourceFolder folder(root_);
  std::set<std::string> paths = observations_.folders;
  for (const std::string& file : named_files(observations_)) {
    const std::vector<std::string> more = folder.dependencies_of(file);
    paths.insert(more.begin(), more.end());
  }
  std::set<std::string> words;
  const auto add = [&](const std::string& path) {
    // CMake drops the escape of a colon when it copies a rule into its Makefiles.
    const bool can_be_spelt =
        fits_a_depfile(path) && after_drive(path).find(':') == std::string::npos;
    words.insert(can_be_spelt ? spell(path) : "worldbake-always-bakes");
  };
  for (const std::string& world_path : paths) {
    add(folder.locate(world_path.empty() ? "." : world_path));
  }
  for (const auto& [name, program] : root_.programs.paths) {
    add(program);
  }
  std::string text = spell(target) + ':';
  for (const std::string& word : words) {
    text.append(" \\\n  ").append(word);
  }
  text += '\n';
  // Each file gets an empty rule, so that when it is deleted Make bakes again and does not stop.
  for (const std::string& word : words) {
    text.append(word).append(":\n");
  }
  return text;
}

}  // namespace worldbake::baker
