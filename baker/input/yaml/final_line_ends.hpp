#pragma once

#include <string>
#include <string_view>

namespace worldbake::baker::yaml {

/// yaml-cpp drops the line ends that blank lines put at the end of quoted text. This gives them
/// back to the `value` that it made of `quoted`, which includes the quotes.
std::string with_final_line_ends(std::string_view value, std::string_view quoted);

}  // namespace worldbake::baker::yaml
