#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// Works out how one table writes its numbers, and rewrites them as YAML does.
///
/// A number such as `2,5` or `1.234,5` shows which mark is the decimal one, but `1,234` could be
/// either of two numbers. That is decided by the table's other numbers, or failing that by the mark
/// that goes with its delimiter. If neither settles it, it is left to the table's author.
class NumberMarks {
 public:
  explicit NumberMarks(char delimiter) : delimiter_(delimiter) {}

  /// Learns from a number. Call this for all of a table's numbers before any other method.
  void observe(std::string_view number);

  /// Whether a comma between two digits of a list is a decimal mark, and does not end an item.
  bool has_decimal_commas() const { return has_comma_ || (delimiter_ == ';' && !has_point_); }

  /// The number with a decimal point and no marks between thousands. Text that is no number is
  /// given back as it is. The result is nothing if the number is ambiguous.
  std::optional<std::string> plain(std::string_view number, bool is_whole) const;

 private:
  char delimiter_;
  bool has_point_ = false;  ///< Some number shows that the decimal mark is a point.
  bool has_comma_ = false;
};

}  // namespace worldbake::baker
