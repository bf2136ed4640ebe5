#pragma once

#include <string>
#include <string_view>

// Functions on world paths that need no file system. SourceFolder says what a world path is.
namespace worldbake::baker {

/// The world path of what is `written` in a file whose folder has the world path `folder`.
std::string to_world_path(std::string_view folder, std::string_view written);

/// Removes the first part of `path`, with its `/`, and returns it.
std::string_view take_part(std::string_view& path);

/// The part of `path` after its last `/`.
std::string_view name_in(std::string_view path);

/// A file's name without its last extension.
std::string_view stem_of(std::string_view path);

/// A file's last extension, with the dot, in lower case.
std::string extension_of(std::string_view path);

/// The part of `path` before its last `/`. It is empty if `path` has no `/`.
std::string_view folder_of(std::string_view path);

/// `folder/name`, or just `name` if `folder` is empty.
std::string join_path(std::string_view folder, std::string_view name);

/// Shortens a world path that leaves the root folder and comes back in, so that a file has one
/// name. `root` is that folder's absolute path, free of links.
std::string without_detour(std::string path, std::string_view root);

}  // namespace worldbake::baker
