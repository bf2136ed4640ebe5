#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "worldbake/status.hpp"

namespace worldbake {

/// Where baked files come from. Derive from it to read from your own archive or file system.
class Files {
 public:
  /// Fills all of `target` with the bytes of the file `name` from `offset` on. Returns `ok`,
  /// `file_missing`, `file_too_short` or `read_failed`.
  ///
  /// `name` is a bare file name. Any thread that runs the loader's work may call this, and several
  /// may do so at once.
  virtual Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) = 0;

 protected:
  ~Files() = default;
};

// The overrides below are inline so that a game that uses RTTI gets its own type information for
// these classes. The runtime is built with none.

/// Reads from a folder on disk, with no use of the heap and no file kept open.
class FolderFiles final : public Files {
 public:
  static constexpr std::size_t longest_path = 4000;

  /// Copies the path, which is UTF-8. If it is longer than `longest_path`, every read fails.
  explicit FolderFiles(std::string_view folder) : length_(folder.size()) {
    folder.copy(folder_, longest_path);
  }

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override {
    return read_from_disk(name, offset, target);
  }

 private:
  Code read_from_disk(std::string_view name, std::uint64_t offset,
                      std::span<std::byte> target) const;

  std::size_t length_;
  char folder_[longest_path] = {};
};

/// A baked file that is already in memory.
struct MemoryFile {
  std::string_view name;
  std::span<const std::byte> bytes;
};

/// Reads from files in memory. The list, the names and the bytes remain the caller's, and must
/// outlive it. A list that is sorted by name is searched faster.
class MemoryFiles final : public Files {
 public:
  explicit MemoryFiles(std::span<const MemoryFile> files) : files_(files) {}

  Code read(std::string_view name, std::uint64_t offset, std::span<std::byte> target) override {
    return copy_from_memory(name, offset, target);
  }

 private:
  Code copy_from_memory(std::string_view name, std::uint64_t offset,
                        std::span<std::byte> target) const;

  std::span<const MemoryFile> files_;
};

}  // namespace worldbake
