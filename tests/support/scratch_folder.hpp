#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace worldbake::test {

/// A file's bytes. It throws if there is no such file.
std::string read_file(const std::filesystem::path& file);

/// Each file's bytes by its name.
using FileContents = std::map<std::string, std::string>;

/// The files that lie directly in a folder. None if there is no such folder.
FileContents contents_of(const std::filesystem::path& folder);

/// A new, empty temporary folder, which the destructor removes with all that is in it.
/// Every method throws if the file system refuses, which fails the test.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// Creates or replaces a file, and creates the folders that lead to it.
  void write(std::string_view relative, std::string_view bytes) const;

  std::string read(std::string_view relative) const { return read_file(path_ / relative); }

 private:
  std::filesystem::path path_;
};

}  // namespace worldbake::test
