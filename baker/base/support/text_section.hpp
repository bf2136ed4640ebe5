#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::baker {

/// Builds the section of a file that holds text. The file's records refer to the text by range.
class TextSection {
 public:
  detail::Range add(std::string_view text) {
    const detail::Range range{static_cast<std::uint32_t>(text_.size()),
                              static_cast<std::uint32_t>(text.size())};
    text_ += text;
    return range;
  }

  const std::string& text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace worldbake::baker
