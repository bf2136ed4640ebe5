#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace worldbake::test {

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

  /// A file's bytes.
  std::string read(std::string_view relative) const;

 private:
  std::filesystem::path path_;
};

}  // namespace worldbake::test
