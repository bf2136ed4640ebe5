#include "baker/cooking/common/obj_lines.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/support/ascii.hpp"
#include "baker/base/text/lfs_pointer.hpp"
#include "baker/base/text/text_decoding.hpp"
#include "baker/cooking/common/uncookable.hpp"

namespace worldbake::baker {
namespace {

bool is_keyword(std::string_view word) {
  return is_lower(word[0]) &&
         std::ranges::all_of(word, [](char c) { return is_lower(c) || is_digit(c) || c == '_'; });
}

}  // namespace

ObjLines::ObjLines(std::string file, Kind kind) : kind_(kind), text_(std::move(file)) {
  if (const std::optional<std::string> flaw = normalise_text(text_)) {
    line_ = static_cast<std::size_t>(std::ranges::count(text_, '\n')) + 1;
    refuse(*flaw);
  }
  if ((text_.empty() && kind == Kind::model) || is_lfs_pointer(text_) ||
      text_.find('\0') != std::string::npos) {
    refuse_format(text_, kind == Kind::model ? "an OBJ model" : "a material library");
  }
  if (text_.ends_with('\x1A')) {
    text_.pop_back();  // DOS programs end a text file with this mark.
  }
  rest_ = text_;
}

bool ObjLines::next() {
  words_.clear();
  for (bool goes_on = true; !rest_.empty() && (goes_on || words_.empty());) {
    goes_on = read_line();
  }
  if (kind_ == Kind::model && !words_.empty() && !is_keyword(words_[0])) {
    refuse(quote(words_[0]) + " does not start a statement of an OBJ file");
  }
  return !words_.empty();
}

bool ObjLines::read_line() {
  std::string_view line = rest_.substr(0, rest_.find('\n'));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  ++line_;
  line = line.substr(0, line.find_last_not_of(" \t") + 1);
  const bool goes_on = line.ends_with('\\');
  line.remove_suffix(goes_on ? 1 : 0);
  while (true) {
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    // A `#` in a material's name starts no comment, because 3ds Max makes names like `Material
    // #25`.
    const bool is_in_name = !words_.empty() && (words_[0] == "usemtl" || words_[0] == "newmtl");
    if (line.empty() || (line[0] == '#' && !is_in_name)) {
      return goes_on && line.empty();
    }
    line.remove_prefix(words_.emplace_back(line.substr(0, line.find_first_of(" \t"))).size());
  }
}

std::string ObjLines::name() const {
  return fmt::format("{}", fmt::join(words().subspan(1), " "));
}

void ObjLines::refuse(std::string_view why) const {
  throw Uncookable(fmt::format("on line {}, {}", line_, valid_utf8(why)));
}

}  // namespace worldbake::baker
