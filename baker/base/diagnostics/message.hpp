#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "baker/base/support/members.hpp"

namespace worldbake::baker {

enum class Severity : std::uint8_t { error, warning, note };

/// One located remark about the sources. It owns its text, so it outlives them.
struct Message {
  Severity severity = Severity::error;
  std::string file;
  std::size_t line = 1;    ///< From 1.
  std::size_t column = 1;  ///< From 1, in characters.
  std::string text;
  std::string excerpt;    ///< The line, or the part of a long line around the place.
  std::size_t caret = 0;  ///< How many characters of `excerpt` come before the place.
  std::vector<Message> notes;
  std::string world_path{};  ///< Of `file`, from the root file's folder. Empty if it is no source.

  static auto members(auto& self) { return tie_members<9>(self); }
};

/// All that one run has to say, in the order of the sources.
struct Report {
  std::vector<Message> messages;
  bool failed = false;
  bool more_errors = false;    ///< Errors past the limit were left out.
  bool more_warnings = false;  ///< Likewise warnings.

  static auto members(auto& self) { return tie_members<4>(self); }
};

}  // namespace worldbake::baker
