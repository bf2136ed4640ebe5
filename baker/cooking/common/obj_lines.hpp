#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace worldbake::baker {

/// Splits an OBJ file or a material library into statements and words, and leaves out its comments.
/// It throws Uncookable.
class ObjLines {
 public:
  enum class Kind { model, material_library };

  /// Keywords and numbers are ASCII. Comments and names are kept as bytes, in whatever code page
  /// the exporter wrote them.
  ObjLines(std::string file, Kind kind);
  ObjLines(const ObjLines&) = delete;
  ObjLines& operator=(const ObjLines&) = delete;

  /// Goes to the next statement, and returns false if there is none.
  bool next();

  /// The statement's keyword, and then its arguments.
  std::span<const std::string_view> words() const { return words_; }

  /// The arguments as one text.
  std::string name() const;

  [[noreturn]] void refuse(std::string_view why) const;

 private:
  /// Adds the words of one line. It returns true if a final `\` says that the statement goes on.
  bool read_line();

  Kind kind_;
  std::string text_;
  std::string_view rest_;
  std::size_t line_ = 0;
  std::vector<std::string_view> words_;
};

}  // namespace worldbake::baker
