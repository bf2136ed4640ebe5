#include "baker/editors/content/names.hpp"

#include <algorithm>

#include "baker/base/support/ascii.hpp"

namespace worldbake::baker::editors {

std::string plain_name(std::string_view name) {
  const auto is_forbidden = [](char c) { return c == ':' || c == '/' || is_ascii_control(c); };
  std::string plain(name);
  std::ranges::replace_if(plain, is_forbidden, '_');
  return plain;
}

}  // namespace worldbake::baker::editors
