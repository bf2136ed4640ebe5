#pragma once

#include <array>
#include <string_view>

// The characters that start and end plain scalars, as tables.
namespace worldbake::baker::yaml {

using CharacterSet = std::array<bool, 256>;

/// A zero byte in the literal counts, but not the one at its end.
template <std::size_t Size>
constexpr CharacterSet set_of(const char (&characters)[Size], CharacterSet set = {}) {
  for (const char each : std::string_view(characters, Size - 1)) {
    set[static_cast<unsigned char>(each)] = true;
  }
  return set;
}

inline bool has(const CharacterSet& set, char each) {
  return set[static_cast<unsigned char>(each)];
}

/// Besides YAML's indicators, these are the starts of merge keys and of conflict markers.
inline constexpr CharacterSet cannot_start_plain = set_of("\0\n\t ?:,[]{}#&*!|>%@`<=");

/// The others here start quotes, comments of other languages, list items and words for null.
inline constexpr CharacterSet needs_care_at_start = set_of("'\"/-~nN", cannot_start_plain);

/// 0xC2 starts a no-break space.
inline constexpr CharacterSet may_end_plain = set_of("\0\n\t :\xC2,[]{}?");
inline constexpr CharacterSet brackets_and_comma = set_of(",[]{}");

inline const char* end_of_word(const char* place) {
  while (!has(may_end_plain, *place)) {
    ++place;
  }
  return place;
}

}  // namespace worldbake::baker::yaml
