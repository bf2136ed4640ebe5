#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "baker/base/diagnostics/warning.hpp"
#include "baker/base/support/members.hpp"

namespace worldbake::baker {

enum class Severity : std::uint8_t { error, warning, note };

/// An error, a warning or a note, with its place in the sources. It owns its text, so it outlives
/// the sources.
struct Message {
  Severity severity = Severity::error;
  std::string file;
  std::size_t line = 1;    ///< From 1.
  std::size_t column = 1;  ///< Counted in characters, from 1.
  std::string text;
  std::string excerpt;    ///< The line, or the part of a long line around the place.
  std::size_t caret = 0;  ///< How many characters of `excerpt` come before the place.
  std::vector<Message> notes;
  /// The path of `file` from the root file's folder. It is empty if `file` is not a source.
  std::string world_path{};
  std::string code{};     ///< That of a warning, even one that has been made an error.
  std::string profile{};  ///< The profile that it is about, in a report on several.

  static auto members(auto& self) { return tie_members<11>(self); }
};

/// All the messages of one run, in the order of the sources.
struct Report {
  std::vector<Message> messages;
  bool failed = false;
  bool more_errors = false;      ///< Errors past the limit were left out.
  bool more_warnings = false;    ///< Some warnings were left out.
  std::set<Warning> accepted{};  ///< The kinds of warning that the world does not want to hear.

  static auto members(auto& self) { return tie_members<5>(self); }
};

}  // namespace worldbake::baker
