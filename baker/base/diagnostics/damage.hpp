#pragma once

#include <string>

#include "baker/base/diagnostics/diagnostics.hpp"

namespace worldbake::baker {

/// Thrown at a flaw in a file that a program wrote, where there is no sense in reading on.
struct Damage {
  Location place;
  std::string text;  ///< Empty if it has already been reported.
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
