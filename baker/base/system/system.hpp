#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

// What the baker needs of the file system beyond the standard library. This, programs.hpp and
// this_process.hpp are all that a port has to give: see the folders posix and windows.
namespace worldbake::baker::system {

/// A failure for which the machine is at fault, and not the input. Any function here may throw it.
class Failure : public std::runtime_error {
 public:
  /// The message is "cannot `action` 'path': why".
  Failure(std::string_view action, const std::filesystem::path& path, std::error_code why);
};

/// What the file system says about a file. Writing to the file, or putting another file in its
/// place, changes the stamp, even if the writer then sets the file's time back.
struct FileStamp {
  std::uint64_t size = 0;
  std::int64_t modified = 0;  ///< This and `changed` are in nanoseconds.
  std::int64_t changed = 0;
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  /// Both times are so long ago that a write now would give the file different times.
  std::uint64_t is_settled = 0;

  /// Works out `is_settled`. `now` must be from before the file system was asked.
  void settle(std::chrono::system_clock::time_point now);

  bool operator==(const FileStamp&) const = default;
};

/// The file's stamp, or nothing if it is not a regular file. This does not throw.
std::optional<FileStamp> stamp_of(const std::filesystem::path& path);

/// The absolute path that `path` leads to with its links followed, whether or not anything is
/// there, and with `/` between its parts. Empty if that cannot be told, as for a circle of links.
/// This does not throw.
std::string real_path_of(const std::filesystem::path& path);

/// Whether an entry is a symbolic link or, on Windows, a junction. This does not throw.
bool is_link(const std::filesystem::directory_entry& entry);

/// Creates or replaces a file.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Gives a file another name. It replaces any file of that name, even one that a game has open.
void rename_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Returns once these files or folders, which are all on one disk, would survive a power cut.
void flush_to_disk(std::span<const std::filesystem::path> paths);

/// Keeps other bakes out of a folder, and first waits for any bake that is in it. The lock is
/// released when the process ends, at the latest.
///
/// It locks a file in the folder, because over NFS a lock on the folder itself holds on one machine
/// only. That file is left behind only if the process is killed, and the next lock removes it.
class FolderLock {
 public:
  /// Creates the folder if need be.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  std::filesystem::path path_;
  std::intptr_t file_ = -1;
};

/// A nameless file in the folder for temporary files. It is deleted when the process ends, at the
/// latest. Threads may work on different parts of it at once.
class TemporaryFile {
 public:
  TemporaryFile();
  ~TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  void write(std::uint64_t offset, std::string_view bytes) const;
  std::string read(std::uint64_t offset, std::size_t size) const;

 private:
  std::string path_;
  std::intptr_t file_;
};

}  // namespace worldbake::baker::system
