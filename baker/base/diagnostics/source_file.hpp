#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "baker/base/support/members.hpp"

namespace worldbake::baker {

/// All that a Message shows of a place, apart from its file.
struct ShownPlace {
  std::size_t line = 1;
  std::size_t column = 1;
  std::string excerpt;
  std::size_t caret = 0;
  std::string thing;  ///< See `SourceFile::name_thing_at`.

  static auto members(auto& self) { return tie_members<5>(self); }
};

/// Places in one file, by their offsets.
using ShownPlaces = std::map<std::uint32_t, ShownPlace>;

/// One file that a person or an exporter wrote.
struct SourceFile {
  std::string name;  ///< Its path from the working folder, as messages show it.
  /// The file's folder, as a path from the root file's folder. It is empty for that folder itself.
  std::string folder;
  std::string text;  ///< UTF-8 with LF line ends and no byte-order mark.

  /// This is set for a file that is not edited as text. It names the thing at an offset as the
  /// file's editor shows it, and messages end with that name unless it is empty.
  std::function<std::string(std::uint32_t offset)> name_thing_at = nullptr;

  /// This is set if `text` was freed once it had been parsed. Only messages need the text again.
  std::function<std::string_view()> read_again = nullptr;

  /// It stands for a declaration of an overlay's base, whose warnings are not the author's to mend.
  bool is_of_base = false;

  /// What an earlier bake showed of the same text. A message at one of these places needs no text.
  const ShownPlaces* shown_before = nullptr;

  std::string_view contents() const { return read_again ? read_again() : text; }
};

/// A place in a source file, which must outlive it.
struct Location {
  const SourceFile* file = nullptr;
  std::uint32_t offset = 0;  ///< In bytes, into `file->contents()`.
};

/// Orders places by file name and then by offset, which gives the same order on every run.
inline bool operator<(const Location& left, const Location& right) {
  if (left.file != right.file) {
    return left.file->name < right.file->name;
  }
  return left.offset < right.offset;
}

}  // namespace worldbake::baker
