#pragma once

#include <string>

#include "baker/base/diagnostics/diagnostics.hpp"

namespace worldbake::baker {

/// Thrown at a flaw in a file that a program wrote. Unlike a mistake in typed text, such a flaw
/// leaves no sense in reading on.
struct Damage {
  Location place;
  std::string text;  ///< The text is empty if the flaw has already been reported.
};

/// Calls `read`. If that throws a Damage, reports it and returns false.
template <class Read>
bool attempt(Diagnostics& diagnostics, const Read& read) {
  try {
    read();
    return true;
  } catch (const Damage& damage) {
    if (!damage.text.empty()) {
      diagnostics.error(damage.place, damage.text);
    }
    diagnostics.set_incomplete();
    return false;
  }
}

}  // namespace worldbake::baker
