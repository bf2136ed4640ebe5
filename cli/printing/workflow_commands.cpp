#include "cli/printing/workflow_commands.hpp"

#include <algorithm>

namespace worldbake::cli {

bool starts_like_a_command(std::string_view text) {
  // The runner trims all of Unicode's white space, so whatever is not ASCII counts as such here.
  const auto first = std::ranges::find_if(text, [](unsigned char byte) {
    constexpr unsigned char last_of_ascii = 0x7F;
    return byte > ' ' && byte <= last_of_ascii;
  });
  return std::string_view(first, text.end()).starts_with("::");
}

std::string without_commands(std::string line) {
  constexpr std::string_view ratio_sign = "\xE2\x88\xB6";
  constexpr std::string_view sharp_sign = "\xE2\x99\xAF";
  if (starts_like_a_command(line)) {
    line.replace(line.find("::") + 1, 1, ratio_sign);
  }
  for (std::size_t at = line.find("##["); at != std::string::npos; at = line.find("##[", at)) {
    line.replace(at + 1, 1, sharp_sign);
  }
  return line;
}

}  // namespace worldbake::cli
