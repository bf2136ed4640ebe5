#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "baker/input/yaml/lexing.hpp"

namespace worldbake::baker::yaml {

/// The likely causes of trouble in a text, each as an offset or `none`. A parser notices these late
/// or never.
struct Skim {
  /// The brackets that are not yet closed, outermost first.
  std::vector<std::size_t> open_brackets;
  std::size_t runaway_quote = none;  ///< The last that is never closed, or on a later line.
  /// A `#rrggbb` that started a comment inside the open brackets.
  std::size_t hidden_colour = none;
  std::size_t false_space = none;  ///< The first no-break space where YAML needs a real one.

  /// A skim stops once more than this many brackets are open.
  static constexpr std::size_t most_brackets = 1024;
  bool is_bottomless() const { return open_brackets.size() > most_brackets; }
};

/// Reads, roughly, the tokens that start before `end`. It accepts any text, and ignores most of the
/// rules of indentation.
Skim skim(std::string_view text, std::size_t end);

/// Finds where brackets pass the limit on nesting, if they go on far beyond it, and otherwise
/// returns `none`. Ask this before parsing, because yaml-cpp takes hundreds of bytes for each open
/// bracket before it reports the first.
std::size_t find_bottomless_nesting(std::string_view text);

inline constexpr std::string_view no_break_space = "\u00A0";

}  // namespace worldbake::baker::yaml
