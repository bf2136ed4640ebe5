#include "baker/editors/content/names.hpp"

#include <algorithm>

#include "baker/source/world_path.hpp"
#include "baker/support/ascii.hpp"

namespace worldbake::baker::editors {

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

std::string plain_name(std::string_view name) {
  const auto is_forbidden = [](char c) { return c == ':' || c == '/' || is_ascii_control(c); };
  std::string plain(name);
  std::ranges::replace_if(plain, is_forbidden, '_');
  return plain;
}

}  // namespace worldbake::baker::editors
