#pragma once

#include <set>
#include <string>
#include <string_view>

namespace worldbake::baker {

/// The files that the rules of a Makefile depend on, as compilers write those. Text that has no
/// rule is taken as a path on each line.
std::set<std::string> parse_depfile(std::string_view text);

}  // namespace worldbake::baker
