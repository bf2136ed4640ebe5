#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace worldbake::baker {

/// The files and folders that version-control systems keep at the top of a checkout.
inline constexpr std::string_view checkout_marks[] = {
    ".git",   ".hg",       ".svn",     ".jj",      ".sl",       ".bzr",
    ".pijul", ".fslckout", "_FOSSIL_", ".plastic", ".p4config", "_darcs"};

/// The top of the checkout that holds `folder`, which is absolute and free of links. For a
/// submodule it is the top of the outer checkout. A worktree or a clone that merely lies inside
/// another checkout, such as a home folder that is under version control, is its own top.
std::optional<std::filesystem::path> find_checkout(const std::filesystem::path& folder);

}  // namespace worldbake::baker
