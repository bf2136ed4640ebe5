#include "baker/base/text/text_decoding.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <utf8.h>

#include "baker/base/text/surrogates.hpp"

namespace worldbake::baker {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";
constexpr std::string_view replacement_character = "\uFFFD";
constexpr std::size_t none = std::string_view::npos;

/// The first thing that is wrong with a text.
struct Flaw {
  std::size_t offset;
  std::string cause;
};

/// Whether the first characters are ASCII once the zero bytes that `shape` shows are left out.
bool starts_like(std::string_view bytes, std::string_view shape) {
  return std::ranges::equal(bytes.substr(0, shape.size()), shape,
                            [](char byte, char wanted) { return (byte == 0) == (wanted == '0'); });
}

std::optional<std::string_view> unsupported_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv) ||
      starts_like(bytes, "x000") || starts_like(bytes, "000x")) {
    return "UTF-32";
  }
  const bool has_mark = bytes.starts_with(little_endian_mark) || bytes.starts_with(big_endian_mark);
  if (!has_mark && (starts_like(bytes, "x0x0") || starts_like(bytes, "0x0x"))) {
    return "UTF-16 without a byte-order mark";
  }
  return std::nullopt;
}

/// Converts the units after the mark. Lone surrogates are kept, for `find_flaw` to name.
std::string utf16_to_utf8(std::string_view bytes) {
  const std::size_t high_byte = bytes.starts_with(big_endian_mark) ? 0 : 1;
  const auto unit_at = [&](std::size_t offset) -> std::uint32_t {
    return static_cast<unsigned char>(bytes[offset + high_byte]) * 256U +
           static_cast<unsigned char>(bytes[offset + 1 - high_byte]);
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t offset = 2; offset + 2 <= bytes.size(); offset += 2) {
    std::uint32_t code_point = unit_at(offset);
    if (is_high_surrogate(code_point) && offset + 4 <= bytes.size() &&
        is_low_surrogate(unit_at(offset + 2))) {
      offset += 2;
      code_point = join_surrogates(code_point, unit_at(offset));
    }
    utf8::unchecked::append(code_point, std::back_inserter(text));
  }
  return text;
}

/// Tools that add a mark without looking for one leave several.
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

/// How many bytes, in whole blocks, are printable ASCII. Nearly all are, and this has no branches
/// within a block.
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
    return "a NUL byte cannot be part of a text file; is this file binary, or damaged?";
  }
  if (is_control(rest[0])) {
    return fmt::format(
        "stray control character U+{0:04X}; remove it, or write \\u{0:04X} inside double quotes",
        byte);
  }
  if (byte == 0xEDU && rest.size() > 1 && (static_cast<unsigned char>(rest[1]) & 0xE0U) == 0xA0U) {
    return "a lone surrogate, which is half of a character, is not valid UTF-8 or UTF-16; "
           "type the character again";
  }
  return fmt::format(
      "byte 0x{:02X} is not valid UTF-8; the file may be in a legacy code page such as "
      "Windows-1252, so save it as UTF-8",
      byte);
}

std::optional<Flaw> find_flaw(std::string_view text) {
  const std::size_t offset = find_bad_byte(text);
  if (offset == none) {
    return std::nullopt;
  }
  return Flaw{offset, describe_bad_byte(text.substr(offset))};
}

/// `text` up to a little past its first flaw, and safe to print.
std::string printable_excerpt(std::string_view text, std::size_t flaw) {
  constexpr std::size_t reach = 256;
  std::string printable(text.substr(0, flaw));
  std::string_view rest = text.substr(flaw, reach);
  for (std::size_t bad = find_bad_byte(rest); bad != none; bad = find_bad_byte(rest)) {
    printable.append(rest.substr(0, bad)).append(replacement_character);
    rest.remove_prefix(bad + 1);
  }
  return printable.append(rest);
}

}  // namespace

bool decode_text(std::string bytes, SourceFile& file, Diagnostics& diagnostics) {
  if (const auto encoding = unsupported_encoding(bytes)) {
    file.text.clear();
    diagnostics.error({&file, 0}, fmt::format("this file is {}; save it as UTF-8", *encoding));
    return false;
  }
  const bool is_utf16 = bytes.starts_with(little_endian_mark) || bytes.starts_with(big_endian_mark);
  const bool is_cut_short = is_utf16 && bytes.size() % 2 != 0;
  file.text = is_utf16 ? utf16_to_utf8(bytes) : std::move(bytes);
  remove_marks(file.text);
  unify_line_ends(file.text);

  std::optional<Flaw> flaw = find_flaw(file.text);
  if (!flaw && is_cut_short) {
    flaw = {file.text.size(), "this UTF-16 file ends in the middle of a character"};
  }
  if (flaw) {
    file.text = printable_excerpt(file.text, flaw->offset);
    diagnostics.error({&file, static_cast<std::uint32_t>(flaw->offset)}, flaw->cause);
  }
  return !flaw;
}

}  // namespace worldbake::baker
