#include "baker/base/support/world_path.hpp"

#include <algorithm>

#include "baker/base/support/ascii.hpp"

namespace worldbake::baker {
namespace {

bool is_separator(char c) {
  return c == '/' || c == '\\';
}

void append_part(std::string& path, std::string_view part) {
  if (part.empty() || part == ".") {
    return;
  }
  if (part == ".." && !path.empty() && name_in(path) != "..") {
    path.resize(path.size() - std::min(name_in(path).size() + 1, path.size()));
    return;
  }
  if (!path.empty()) {
    path += '/';
  }
  path += part;
}

}  // namespace

std::string to_world_path(std::string_view folder, std::string_view written) {
  std::string path;
  path.reserve(folder.size() + 1 + written.size());
  if (written.empty() || !is_separator(written.front())) {
    path = folder;
  }
  while (!written.empty()) {
    const std::string_view part(written.begin(), std::ranges::find_if(written, is_separator));
    append_part(path, part);
    written.remove_prefix(std::min(part.size() + 1, written.size()));
  }
  return path;
}

std::string_view take_part(std::string_view& path) {
  const std::string_view part = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(part.size() + 1, path.size()));
  return part;
}

std::string_view name_in(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view stem_of(std::string_view path) {
  const std::string_view name = name_in(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string extension_of(std::string_view path) {
  std::string extension(name_in(path).substr(stem_of(path).size()));
  std::ranges::transform(extension, extension.begin(), lower);
  return extension;
}

std::string_view folder_of(std::string_view path) {
  const std::size_t separator = path.rfind('/');
  return path.substr(0, separator != std::string_view::npos ? separator : 0);
}

std::string join_path(std::string_view folder, std::string_view name) {
  std::string path;
  path.reserve(folder.size() + 1 + name.size());
  path = folder;
  if (!path.empty() && !path.ends_with('/')) {
    path += '/';
  }
  return path.append(name);
}

std::string without_detour(std::string path, std::string_view root) {
  constexpr std::string_view up = "../";
  std::string_view rest = path;
  std::size_t levels = 0;
  std::size_t ancestor_size = root.size();
  for (; rest.starts_with(up); rest.remove_prefix(up.size())) {
    ancestor_size = root.substr(0, ancestor_size).rfind('/');
    if (ancestor_size == std::string_view::npos) {
      return path;
    }
    ++levels;
  }
  if (levels == 0) {
    return path;
  }
  std::string_view way_back = root.substr(ancestor_size + 1);
  for (std::string_view next = rest; levels > 0 && take_part(next) == take_part(way_back);) {
    rest = next;
    --levels;
  }
  std::string shorter;
  for (; levels > 0; --levels) {
    shorter += up;
  }
  return shorter.append(rest);
}

}  // namespace worldbake::baker
