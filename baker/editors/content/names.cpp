#include "baker/editors/content/names.hpp"

#include <algorithm>

#include "baker/support/ascii.hpp"

namespace worldbake::baker::editors {
namespace {

std::string_view name_of(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace

std::string_view stem_of(std::string_view path) {
  const std::string_view name = name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == 0 ? name : name.substr(0, dot);
}

std::string extension_of(std::string_view path) {
  std::string extension(name_of(path).substr(stem_of(path).size()));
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
