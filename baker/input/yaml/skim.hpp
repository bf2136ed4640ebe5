#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "baker/input/yaml/lexing.hpp"

namespace worldbake::baker::yaml {

/// Likely causes of trouble in a text, as offsets or `none`. A parser notices these late or never.
struct Skim {
  std::vector<std::size_t> open_brackets;  ///< Those not yet closed, outermost first.
  std::size_t runaway_quote = none;        ///< The last that is never closed, or on a later line.
  std::size_t hidden_colour = none;  ///< A `#rrggbb` that made a comment in the open brackets.
  std::size_t false_space = none;    ///< The first no-break space where YAML needs a real one.

  /// A skim stops once more than this many are open.
  static constexpr std::size_t most_brackets = 1024;
  bool is_bottomless() const { return open_brackets.size() > most_brackets; }
};

/// Reads the tokens that start before `end`, roughly: it takes any text, and ignores most of the
/// rules of indentation.
Skim skim(std::string_view text, std::size_t end);

/// Where brackets pass the limit on nesting, if they go on far beyond it; otherwise `none`. Ask
/// before parsing, since yaml-cpp takes hundreds of bytes for each before it delivers the first.
std::size_t find_bottomless_nesting(std::string_view text);

inline constexpr std::string_view no_break_space = "\u00A0";

}  // namespace worldbake::baker::yaml
