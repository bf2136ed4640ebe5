#include "cli/printing/streams.hpp"

#include <cerrno>
#include <cstdio>
#include <iterator>

#include <utf8.h>

#include "baker/base/system/system.hpp"
#include "baker/base/system/this_process.hpp"
#include "baker/base/text/text_decoding.hpp"

namespace worldbake::cli {
namespace {

constexpr char32_t control_pictures = 0x2400;
constexpr char32_t replacement_character = 0xFFFD;

char32_t stand_in_for(char32_t character) {
  if (character < ' ') {
    return character == '\t' ? U' ' : control_pictures + character;
  }
  const bool is_control = character >= 0x7F && character < 0xA0;
  const bool reorders_text =
      (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  return is_control || reorders_text ? replacement_character : character;
}

}  // namespace

void write_output(std::string_view bytes) {
  if (!baker::system::write_to_stream(stdout, bytes)) {
    throw baker::system::Failure("write", "standard output", {errno, std::generic_category()});
  }
}

void write_line(std::string_view text) {
  write_output(printable(text) + '\n');
}

void write_errors(std::string_view bytes) {
  baker::system::write_to_stream(stderr, bytes);
}

std::string printable(std::string_view text) {
  const std::string valid = baker::valid_utf8(text);
  std::string safe;
  for (auto next = valid.begin(); next != valid.end();) {
    utf8::append(stand_in_for(utf8::unchecked::next(next)), std::back_inserter(safe));
  }
  return safe;
}

std::size_t width_of(std::string_view text) {
  return static_cast<std::size_t>(utf8::unchecked::distance(text.begin(), text.end()));
}

}  // namespace worldbake::cli
