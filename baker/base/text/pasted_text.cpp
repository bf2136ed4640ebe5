#include "baker/base/text/pasted_text.hpp"

#include <algorithm>

#include "baker/base/text/lfs_pointer.hpp"

namespace worldbake::baker {

std::optional<std::string_view> explain_pasted_text(std::string_view text, std::size_t offset) {
  const std::string_view rest = text.substr(std::min(offset, text.size()));
  if (text.find("\n<<<<<<<") != std::string_view::npos || text.starts_with("<<<<<<<")) {
    return "it holds the markers of a merge conflict";
  }
  if (is_lfs_pointer(text)) {
    return "it is a Git LFS pointer; run 'git lfs pull'";
  }
  if (rest.starts_with("```")) {
    return "this is a Markdown code fence; delete the line";
  }
  if (rest.starts_with("\u00A0")) {
    return "this is a no-break space (U+00A0); replace each with an ordinary space";
  }
  if (rest.starts_with("\u201C") || rest.starts_with("\u201D")) {
    return "this is a curly quote; replace each with a straight one";
  }
  return std::nullopt;
}

}  // namespace worldbake::baker
