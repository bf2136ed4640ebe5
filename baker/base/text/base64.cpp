#include "baker/base/text/base64.hpp"

#include <algorithm>
#include <vector>

#include <yaml-cpp/binary.h>

namespace worldbake::baker {

// yaml-cpp wants whole groups of four digits, takes any `=` for a zero, and reads outside its table
// for a byte that is not ASCII.
std::optional<std::string> decode_base64(std::string_view text) {
  std::string digits(text.substr(0, text.find_last_not_of("= \t\n\r") + 1));
  std::erase_if(digits, [](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
  if (std::ranges::any_of(digits, [](char c) { return c == '=' || c < '+' || c > 'z'; })) {
    return std::nullopt;
  }
  const std::size_t size = digits.size() * 3 / 4;
  digits.resize((digits.size() + 3) / 4 * 4, 'A');
  const std::vector<unsigned char> bytes = YAML::DecodeBase64(digits);
  if (bytes.size() != digits.size() / 4 * 3) {
    return std::nullopt;
  }
  return std::string(reinterpret_cast<const char*>(bytes.data()), size);
}

std::string encode_base64(std::string_view bytes) {
  return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

}  // namespace worldbake::baker
