#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "baker/base/support/digest.hpp"

// Reading and writing whole files. These functions throw system::Failure.
namespace worldbake::baker {

/// The file's bytes, or nothing if it is not a regular file that can be read.
std::optional<std::string> read_file(const std::filesystem::path& path);

/// Likewise, but it holds only a piece of the file at a time.
std::optional<Digest> digest_of_file(const std::filesystem::path& path);

/// Whether there is a file at `path` with just these bytes.
bool file_holds(const std::filesystem::path& path, std::string_view bytes);

void create_folders(const std::filesystem::path& path);

/// `path` with a random number and `.tmp` added, for a file that will take its place.
std::filesystem::path random_name_beside(const std::filesystem::path& path);

/// Writes a new file beside `path`, creating its folder if need be, and renames it to `path`.
void rename_over(const std::filesystem::path& path, std::string_view bytes);

/// Gives a file these bytes in one step, creating its folder if need be. A file that already has
/// the bytes is left alone, so that a build sees no change. A link, a device or a pipe is written
/// through, and not replaced.
void replace_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace worldbake::baker
