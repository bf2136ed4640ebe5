#include "baker/input/json/compact_json.hpp"

#include <fmt/core.h>

#include "baker/input/json/json_reader.hpp"

namespace worldbake::baker {

std::string compact_json(Node node) {
  if (node.is_null()) {
    return "null";
  }
  if (node.is_scalar()) {
    return is_json_string(node) ? json_string(node.text()) : std::string(node.text());
  }
  std::string children;
  for (const Node item : node.items()) {
    children += ',' + compact_json(item);
  }
  for (const auto [key, value] : node.entries()) {
    children += fmt::format(",{}:{}", json_string(key.text()), compact_json(value));
  }
  children.erase(0, 1);
  return node.is_sequence() ? '[' + children + ']' : '{' + children + '}';
}

std::string json_string(std::string_view text) {
  constexpr std::string_view special = "\"\\\b\f\n\r\t";
  constexpr std::string_view letters = "\"\\bfnrt";
  std::string quoted = "\"";
  for (const char character : text) {
    if (const std::size_t index = special.find(character); index != std::string_view::npos) {
      quoted += {'\\', letters[index]};
    } else if (static_cast<unsigned char>(character) < 0x20U) {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(character));
    } else {
      quoted += character;
    }
  }
  return quoted + '"';
}

}  // namespace worldbake::baker
