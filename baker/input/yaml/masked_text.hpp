#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace worldbake::baker::yaml {

/// Hides from yaml-cpp the valid text that it gets wrong.
///
/// yaml-cpp rejects a `?` inside unquoted text in brackets, rejects a surrogate pair of `\u`
/// escapes, and garbles `\N` and `\_`. Only a parser can tell which kind of scalar those are in. So
/// each `?` or `\` is swapped for a byte that UTF-8 never uses, and is dealt with once the scalar
/// is known.
///
/// yaml-cpp also holds on to every token of a bracketed root, in case a `:` follows and makes it a
/// key. A tab before the bracket rules that out. And it takes the tabs of a blank line for
/// indentation, so those tabs become spaces.
class MaskedText {
 public:
  explicit MaskedText(std::string_view source);

  /// Hands over the text to parse. Call it once.
  std::string take_text() { return std::move(text_); }

  /// Turns an offset in the masked text into one in the source.
  std::size_t source_offset(std::size_t masked_offset) const;

  /// The true value of a parsed scalar, which lives until the next call and as long as `value`.
  /// Throws a Mistake at `offset` for half of a surrogate pair.
  std::string_view unmask(std::string_view value, bool is_double_quoted, std::size_t offset);

 private:
  void copy_with_tabs(std::string_view source);
  void clear_blank_lines();
  void mask_question_marks();
  void mask_escapes();

  std::size_t source_size_;
  std::string text_;
  std::vector<std::size_t> added_tabs_;  ///< Offsets in the masked text, in order.
  bool has_masks_ = false;
  std::string unmasked_;
};

}  // namespace worldbake::baker::yaml
