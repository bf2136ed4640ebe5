#include "baker/codegen/cpp_text.hpp"

#include <algorithm>
#include <cstdint>

#include <fmt/format.h>
#include <utf8.h>

#include "baker/base/support/ascii.hpp"
#include "baker/base/text/text_decoding.hpp"

namespace worldbake::baker {
namespace {

constexpr std::size_t line_width = 100;

// Each of these lists has a space at either end.
constexpr std::string_view keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class compl concept const consteval constexpr constinit const_cast continue"
    " contract_assert co_await co_return co_yield decltype default delete do double dynamic_cast"
    " else enum explicit export extern false float for friend goto if inline int long mutable"
    " namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq ";

/// A game could not even spell a member that had one of these names.
constexpr std::string_view common_macros =
    " assert cdecl errno far h_addr h_errno hyper i386 interface linux math_errhandling mips near"
    " offsetof pascal s_addr sa_handler sched_priority small sparc st_atime st_ctime st_mtime "
    "stderr"
    " stdin stdout sun unix EOF FALSE INFINITY NAN NULL TRUE ";

/// Windows, X11 and Qt define these as macros. They are too useful as names to rename for everyone.
constexpr std::string_view platform_macros =
    " emit forever max min signals slots Above Always Below Bool Complex Convex False None Status"
    " Success True Unsorted ";

bool is_in(std::string_view list, std::string_view word) {
  return list.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  const std::string valid = valid_utf8(text);
  for (auto next = valid.begin(); next != valid.end();) {
    visit(utf8::unchecked::next(next));
  }
}

bool is_line_end(std::uint32_t character) {
  return character == '\n' || character == '\r' || character == 0x85 || character == 0x2028 ||
         character == 0x2029;
}

/// Whether this is a control character, or a mark that makes an editor show text in another order
/// than the compiler reads it.
bool is_control(std::uint32_t character) {
  return character < ' ' || (character >= 0x7F && character < 0xA0) ||
         (character >= 0x202A && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

std::string without_controls(std::string_view text) {
  std::string plain;
  for_each_character(text, [&](std::uint32_t character) {
    if (is_line_end(character) || is_control(character)) {
      plain += is_line_end(character) ? '\n' : ' ';
    } else {
      utf8::unchecked::append(character, std::back_inserter(plain));
    }
  });
  plain.erase(plain.find_last_not_of(" \n") + 1);
  return plain;
}

/// How much of `text` goes on the next line: up to a line end, or the last space that fits.
std::size_t next_line_size(std::string_view text, std::size_t room) {
  const std::string_view line = text.substr(0, text.find('\n'));
  if (line.size() <= room) {
    return line.size();
  }
  const std::size_t space = line.rfind(' ', room);
  return std::min(space != std::string_view::npos ? space : line.find(' '), line.size());
}

}  // namespace

std::string cpp_identifier(std::string_view name) {
  std::string identifier;
  for_each_character(name, [&](std::uint32_t character) {
    const auto letter = static_cast<char>(character);
    if (character >= 0x80) {
      identifier += fmt::format("_u{:04X}", character);
    } else {
      identifier += is_lower(lower(letter)) || is_digit(letter) ? letter : '_';
    }
  });
  if (identifier.empty() || is_digit(identifier[0])) {
    return '_' + identifier;
  }
  if (identifier[0] == '_' && (identifier[1] == '_' || is_upper(identifier[1]))) {
    return 'x' + identifier;  // Names with these underscores are reserved for the compiler.
  }
  const bool is_taken = is_in(keywords, identifier) || is_in(common_macros, identifier);
  return is_taken ? identifier + '_' : identifier;
}

bool may_be_macro(std::string_view identifier) {
  return (is_upper(identifier[0]) && std::ranges::none_of(identifier, is_lower)) ||
         is_in(platform_macros, identifier);
}

std::string cpp_string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (letter < ' ' || letter > '~') {
      literal += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    } else {
      literal += letter == '"' || letter == '\\' || letter == '?' ? "\\" : "";
      literal += letter;
    }
  }
  return literal + '"';
}

std::string cpp_comment(std::string_view prefix, std::string_view text) {
  const std::string plain = without_controls(text);
  std::string comment;
  for (std::string_view rest = plain; !rest.empty();) {
    const std::size_t size = next_line_size(rest, line_width - prefix.size());
    comment.append(prefix).append(rest.substr(0, size));
    comment.erase(comment.find_last_not_of(' ') + 1);
    // A final backslash, or its trigraph, would make the next line part of the comment.
    comment += comment.ends_with('\\') || comment.ends_with("?\?/") ? " //\n" : "\n";
    rest.remove_prefix(std::min(size + 1, rest.size()));
  }
  return comment;
}

}  // namespace worldbake::baker
