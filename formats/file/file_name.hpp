#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "formats/file/container.hpp"

namespace worldbake::detail {

/// The name of a baked file: `manifest.wbm`, or the hash of its bytes and its kind's extension.
class FileName {
 public:
  /// Makes the name of the manifest.
  FileName() : FileName(FileKind::manifest, 0) {}
  FileName(FileKind kind, std::uint64_t content_hash);

  /// Gives nothing if the baker would never write a file of that name.
  static std::optional<FileName> parse(std::string_view name);

  FileKind kind() const { return kind_; }
  std::uint64_t content_hash() const { return content_hash_; }
  std::string_view view() const { return letters_; }

 private:
  std::uint64_t content_hash_;
  FileKind kind_;
  char letters_[21] = {};
};

}  // namespace worldbake::detail
