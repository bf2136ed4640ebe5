#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// One file that a person or an exporter wrote.
struct SourceFile {
  std::string name;    ///< Its path from the working folder, as messages show it.
  std::string folder;  ///< Its folder from the root file's, joined by `/`; empty for that folder.
  std::string text;    ///< UTF-8 with LF line ends and no byte-order mark.

  /// For a file that is not edited as text: names the thing at an offset, as its editor shows it.
  /// Messages end with the result, unless that is empty.
  std::function<std::string(std::uint32_t offset)> name_thing_at = nullptr;

  /// Set where `text` has been let go once it was parsed, since only messages need it again.
  std::function<std::string_view()> read_again = nullptr;

  std::string_view contents() const { return read_again ? read_again() : text; }
};

/// A place in a source file, which must outlive it.
struct Location {
  const SourceFile* file = nullptr;
  std::uint32_t offset = 0;  ///< In bytes, into `file->contents()`.
};

/// Orders places by file name, then by offset: the same order on every run.
inline bool operator<(const Location& left, const Location& right) {
  if (left.file != right.file) {
    return left.file->name < right.file->name;
  }
  return left.offset < right.offset;
}

}  // namespace worldbake::baker
