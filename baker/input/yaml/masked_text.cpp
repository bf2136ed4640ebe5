#include "baker/input/yaml/masked_text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>

#include <fmt/format.h>
#include <utf8.h>

#include "baker/input/yaml/lexing.hpp"
#include "baker/input/yaml/mistake.hpp"
#include "baker/input/yaml/surrogates.hpp"

namespace worldbake::baker::yaml {
namespace {

constexpr char masked_question_mark = '\xF8';
constexpr char masked_backslash = '\xF9';
constexpr std::size_t unit_escape_size = 6;

/// The number in the `\uXXXX` that `escape` starts with, or zero.
std::uint32_t escaped_unit(std::string_view escape) {
  if (escape.size() < unit_escape_size || escape[1] != 'u') {
    return 0;
  }
  std::uint32_t unit = 0;
  std::from_chars(escape.data() + 2, escape.data() + unit_escape_size, unit, 16);
  return unit;
}

/// Appends the character of the masked escape that `rest` starts with. Returns the escape's size.
std::size_t append_escaped(std::string& value, std::string_view rest, std::size_t offset) {
  if (at(rest, 1) != 'u') {
    value += at(rest, 1) == 'N' ? "\u0085" : "\u00A0";
    return 2;
  }
  const std::uint32_t high = escaped_unit(rest);
  const std::uint32_t low = at(rest, unit_escape_size) == masked_backslash
                                ? escaped_unit(rest.substr(unit_escape_size))
                                : 0;
  if (!is_high_surrogate(high) || !is_low_surrogate(low)) {
    throw Mistake{offset, fmt::format("the escape '\\u{:04x}' is half of a surrogate pair, and "
                                      "its other half is missing",
                                      high)};
  }
  utf8::unchecked::append(join_surrogates(high, low), std::back_inserter(value));
  return 2 * unit_escape_size;
}

/// Whether the `?` at `offset` stands where it could introduce a key.
bool may_start_key(std::string_view text, std::size_t offset) {
  if (!is_space(at(text, offset + 1))) {
    return false;
  }
  const std::size_t before = text.substr(0, offset).find_last_not_of(" \t");
  const bool stands_alone = before + 1 < offset && is_space(at(text, before - 1));
  return is_one_of(at(text, before), "\n[{,") ||
         (is_one_of(at(text, before), "-?:") && stands_alone);
}

}  // namespace

MaskedText::MaskedText(std::string_view source) : source_size_(source.size()) {
  copy_with_tabs(source);
  clear_blank_lines();
  mask_question_marks();
  mask_escapes();
}

std::size_t MaskedText::source_offset(std::size_t masked_offset) const {
  const auto tabs = std::ranges::lower_bound(added_tabs_, masked_offset) - added_tabs_.begin();
  return std::min(masked_offset - static_cast<std::size_t>(tabs), source_size_);
}

std::string_view MaskedText::unmask(std::string_view value, bool is_double_quoted,
                                    std::size_t offset) {
  if (!has_masks_) {
    return value;
  }
  unmasked_.clear();
  while (!value.empty()) {
    std::size_t size = 1;
    if (value[0] != masked_backslash) {
      unmasked_ += value[0] == masked_question_mark ? '?' : value[0];
    } else if (is_double_quoted) {
      size = append_escaped(unmasked_, value, offset);
    } else {
      unmasked_ += '\\';
    }
    value.remove_prefix(std::min(size, value.size()));
  }
  return unmasked_;
}

void MaskedText::copy_with_tabs(std::string_view source) {
  std::size_t copied = 0;
  const auto add_tab_before_root = [&](std::size_t document) {
    const std::size_t root = skip_space(source, document);
    if (is_one_of(at(source, root), "[{")) {
      text_.append(source.substr(copied, root - copied));
      added_tabs_.push_back(text_.size());
      text_ += '\t';
      copied = root;
    }
  };
  text_.reserve(source.size() + 1);
  add_tab_before_root(0);
  for (std::size_t found = source.find("---"); found != none;
       found = source.find("---", found + 3)) {
    if (is_document_start(source, found)) {
      add_tab_before_root(found + 3);
    }
  }
  text_.append(source.substr(copied));
}

// Clears only the blank lines that start with a tab, because in a block scalar any other tab may be
// content.
void MaskedText::clear_blank_lines() {
  for (std::size_t tab = text_.find('\t'); tab != none; tab = text_.find('\t', tab + 1)) {
    if (at(text_, tab - 1) == '\n' && at(text_, text_.find_first_not_of(" \t", tab)) == '\n') {
      const std::size_t size = line_end(text_, tab) - tab;
      text_.replace(tab, size, size, ' ');
    }
  }
}

void MaskedText::mask_question_marks() {
  for (std::size_t found = text_.find('?'); found != none; found = text_.find('?', found + 1)) {
    if (!may_start_key(text_, found)) {
      text_[found] = masked_question_mark;
      has_masks_ = true;
    }
  }
}

void MaskedText::mask_escapes() {
  // Stepping by two passes over the second half of an escaped backslash.
  for (std::size_t found = text_.find('\\'); found != none; found = text_.find('\\', found + 2)) {
    const std::uint32_t unit = escaped_unit(std::string_view(text_).substr(found));
    if (is_one_of(at(text_, found + 1), "N_") || is_high_surrogate(unit) ||
        is_low_surrogate(unit)) {
      text_[found] = masked_backslash;
      has_masks_ = true;
    }
  }
}

}  // namespace worldbake::baker::yaml
