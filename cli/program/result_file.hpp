#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/program/command.hpp"

namespace worldbake::cli {

/// The kind of file that a command writes, which it may replace without `--force`.
struct ResultKind {
  std::string name;  ///< With its article, such as "a report".
  /// Whether a file is of this kind, given its first few kilobytes.
  std::function<bool(std::string_view start)> matches;
};

/// The kind whose files have this text near their start.
ResultKind kind_marked_by(std::string name, std::string mark);

/// A file that a command is to write where the user said. A slip there must lose nothing, so the
/// file never replaces one that the command read, and replaces one of another kind only by force.
struct ResultFile {
  std::string path;
  std::string_view bytes;
  ResultKind kind;
  std::vector<std::string> files_read;
  bool is_forced = false;

  /// Throws BadInput if what is at `path` must be kept.
  void check() const;

  /// Calls `check`, and then replaces the file.
  void write() const;

  /// Like `write`, except that a `path` of `-` means standard output.
  void write_or_print() const;
};

/// The `--force` flag.
Option force_option(bool& is_forced);

}  // namespace worldbake::cli
