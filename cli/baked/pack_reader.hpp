#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "formats/file/file_name.hpp"
#include "runtime-loader/files/open_pack.hpp"

namespace worldbake::cli {

/// One pack or patch by itself, checked as a game checks it. Every failure is a BadInput.
class PackReader {
 public:
  explicit PackReader(std::string path);
  ~PackReader() { detail::close_pack(pack_); }
  PackReader(const PackReader&) = delete;
  PackReader& operator=(const PackReader&) = delete;

  const std::string& path() const { return path_; }
  std::uint64_t bake() const { return pack_.bake; }
  std::uint64_t base() const { return pack_.base; }
  std::uint64_t size() const {
    return pack_.index_offset + pack_.file_count * sizeof(detail::PackEntry);
  }

  /// The index, in the order in which the files lie.
  std::vector<detail::PackEntry> entries() const;

  /// The name that a file would have in a folder.
  detail::FileName name_of(const detail::PackEntry& entry) const;

  void read(std::uint64_t offset, std::span<std::byte> target) const;

  /// Checks that each file has its hash, even one that a later patch replaces, and that there are
  /// only zeros between the files and nothing after the index.
  void check_every_byte() const;

 private:
  std::string path_;
  detail::OpenPack pack_;
};

/// Whether there is a file that starts as a pack does.
bool is_pack_file(const std::filesystem::path& path);

}  // namespace worldbake::cli
