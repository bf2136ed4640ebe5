#pragma once

#include <string>
#include <string_view>

#include "baker/input/folder/folder_listing.hpp"
#include "baker/input/folder/project.hpp"

// Hints for a path that leads to no file. Each is empty, or starts with `; ` to follow a message.
// `folder` is the world path of the folder that the path was written in. No hint tells of a
// file or folder that the project does not permit.
namespace worldbake::baker {

std::string explain_missing_file(const FolderListing& root, const Project& project,
                                 std::string_view folder, std::string_view written);

std::string explain_empty_match(const FolderListing& root, const Project& project,
                                std::string_view folder, std::string_view pattern);

}  // namespace worldbake::baker
