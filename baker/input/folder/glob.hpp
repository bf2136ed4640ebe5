#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "baker/input/folder/folder_listing.hpp"
#include "baker/input/folder/project.hpp"

namespace worldbake::baker {

enum class LetterCase { exact, ignored };

struct GlobResult {
  std::vector<std::string> files;    ///< World paths, in no set order and perhaps repeated.
  std::vector<std::string> folders;  ///< The folders that were searched for a wildcard.
  /// The folders that could not be read, in which more files may have matched.
  std::vector<std::string> unreadable_folders;
  std::vector<std::string> refused;  ///< Files and folders that the project does not permit.
};

/// The files that `pattern`, a world path, matches from `root`.
///
/// `*` stands for any part of a name and `**` for any number of folders; neither matches a leading
/// dot. `**` enters no folder twice, and follows no link to a folder that holds the link.
/// No wildcard is matched in a folder that `project` does not permit.
GlobResult glob(const FolderListing& root, const Project& project, std::string_view pattern,
                LetterCase letter_case);

/// Whether a world path matches a pattern, with no look at the disk. Here a wildcard also matches
/// `..` and hidden names, so that `**` is every file that a world uses.
bool path_matches(std::string_view pattern, std::string_view path);

// These functions give hints for a path that leads to no file. A hint is empty, or starts with `; `
// so that it can follow a message. `folder` is the world path of the folder that the path was
// written in. No hint reveals a file or folder that the project does not permit.

std::string explain_missing_file(const FolderListing& root, const Project& project,
                                 std::string_view folder, std::string_view written);

std::string explain_empty_match(const FolderListing& root, const Project& project,
                                std::string_view folder, std::string_view pattern);

}  // namespace worldbake::baker
