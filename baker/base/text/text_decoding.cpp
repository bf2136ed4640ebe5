#include "baker/base/text/text_decoding.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <utf8.h>

namespace worldbake::baker {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";
constexpr std::string_view lone_surrogate =
    "a lone surrogate, which is half of a character, is not valid UTF-8 or UTF-16; "
    "type the character again";
constexpr std::size_t none = std::string_view::npos;

/// Converts text that starts with a UTF-16 byte-order mark. Gives the cause if it stops early.
std::optional<std::string> convert_utf16(std::string& text) {
  const std::string bytes = std::exchange(text, {});
  const std::size_t high_byte = bytes.starts_with(big_endian_mark) ? 0 : 1;
  std::u16string units;
  for (std::size_t offset = 0; offset + 2 <= bytes.size(); offset += 2) {
    units += static_cast<char16_t>(static_cast<unsigned char>(bytes[offset + high_byte]) * 256U +
                                   static_cast<unsigned char>(bytes[offset + 1 - high_byte]));
  }
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::invalid_utf16&) {
    return std::string(lone_surrogate);
  }
  if (bytes.size() % 2 != 0) {
    return "this UTF-16 file ends in the middle of a character";
  }
  return std::nullopt;
}

/// Removes every byte-order mark at the start. Tools that add a mark without looking for one leave
/// several.
void remove_marks(std::string& text) {
  std::size_t size = 0;
  while (std::string_view(text).substr(size).starts_with(utf8_mark)) {
    size += utf8_mark.size();
  }
  text.erase(0, size);
}

void unify_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  char previous = '\0';
  for (const char byte : std::string_view(text).substr(kept)) {
    if (byte != '\n' || previous != '\r') {
      text[kept++] = byte == '\r' ? '\n' : byte;
    }
    previous = byte;
  }
  text.resize(kept);
}

bool is_control(char byte) {
  return static_cast<unsigned char>(byte) < 0x20U && byte != '\n' && byte != '\t';
}

/// Counts the bytes at the start that are printable ASCII, in whole blocks. Nearly all source text
/// is ASCII, and this loop is quick because it has no branches within a block.
std::size_t count_plain_bytes(std::string_view text) {
  constexpr std::size_t block = 64;
  std::size_t count = 0;
  for (; text.size() - count >= block; count += block) {
    unsigned char faults = 0;
    for (std::size_t index = 0; index < block; ++index) {
      const auto byte = static_cast<signed char>(text[count + index]);
      faults |=
          static_cast<unsigned char>(static_cast<int>(byte < ' ') ^ static_cast<int>(byte == '\n') ^
                                     static_cast<int>(byte == '\t'));
    }
    if (faults != 0) {
      break;
    }
  }
  return count;
}

/// The offset of the first control character or byte that is not UTF-8.
std::size_t find_bad_byte(std::string_view text) {
  const std::size_t start = count_plain_bytes(text);
  const std::string_view rest = text.substr(start);
  const std::string_view valid(rest.begin(), utf8::find_invalid(rest.begin(), rest.end()));
  const auto offset =
      static_cast<std::size_t>(std::ranges::find_if(valid, is_control) - valid.begin());
  return offset < rest.size() ? start + offset : none;
}

std::string describe_bad_byte(std::string_view rest) {
  const auto byte = static_cast<unsigned char>(rest[0]);
  if (byte == 0) {
    return "a NUL byte cannot be part of a text file; this file may be binary or damaged, or be "
           "UTF-32 or UTF-16 without a byte-order mark, which must be saved as UTF-8";
  }
  if (is_control(rest[0])) {
    return fmt::format(
        "stray control character U+{0:04X}; remove it, or write \\u{0:04X} inside double quotes",
        byte);
  }
  if (byte == 0xEDU && rest.size() > 1 && (static_cast<unsigned char>(rest[1]) & 0xE0U) == 0xA0U) {
    return std::string(lone_surrogate);
  }
  return fmt::format(
      "byte 0x{:02X} is not valid UTF-8; the file may be in a legacy code page such as "
      "Windows-1252, so save it as UTF-8",
      byte);
}

/// `text` up to a little past its first flaw, made safe to print.
std::string printable_excerpt(std::string_view text, std::size_t flaw) {
  constexpr std::size_t reach = 256;
  std::string printable(text.substr(0, flaw));
  std::string_view rest = text.substr(flaw, reach);
  for (std::size_t bad = find_bad_byte(rest); bad != none; bad = find_bad_byte(rest)) {
    printable.append(rest.substr(0, bad)).append("\uFFFD");
    rest.remove_prefix(bad + 1);
  }
  return printable.append(rest);
}

}  // namespace

std::optional<std::string> normalise_text(std::string& text) {
  const bool is_utf16 = text.starts_with(little_endian_mark) || text.starts_with(big_endian_mark);
  std::optional<std::string> flaw = is_utf16 ? convert_utf16(text) : std::nullopt;
  remove_marks(text);
  unify_line_ends(text);
  return flaw;
}

bool decode_text(std::string bytes, SourceFile& file, Diagnostics& diagnostics) {
  file.text = std::move(bytes);
  std::optional<std::string> flaw = normalise_text(file.text);
  const std::size_t offset = std::min(find_bad_byte(file.text), file.text.size());
  if (offset < file.text.size()) {
    flaw = describe_bad_byte(std::string_view(file.text).substr(offset));
  }
  if (flaw) {
    file.text = printable_excerpt(file.text, offset);
    diagnostics.error({&file, static_cast<std::uint32_t>(offset)}, *flaw);
  }
  return !flaw;
}

std::string valid_utf8(std::string_view text) {
  // utfcpp throws at a sequence that the end of the text cuts short, so a character is added after
  // the text.
  std::string valid = utf8::replace_invalid(std::string(text) + ' ');
  valid.pop_back();
  return valid;
}

}  // namespace worldbake::baker
