#pragma once

#include <string>
#include <string_view>

// Ways to compare text as people see it. Text that is not UTF-8 is given back as it is.
namespace worldbake::baker {

bool is_ascii(std::string_view text);

/// `text` in Unicode's form C, in which a letter and its accent are one character where they can
/// be. Keyboards give that form, and macOS gives many files names in the other.
std::string composed(std::string_view text);

/// The same, and with no differences of letter case.
std::string case_folded(std::string_view text);

}  // namespace worldbake::baker
