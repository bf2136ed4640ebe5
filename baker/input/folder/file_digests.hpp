#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "baker/base/support/digest.hpp"
#include "baker/base/system/system.hpp"

namespace worldbake::baker {

/// Remembers the digests of files, so that a file is not read again while its stamp stays the same.
///
/// A file can change twice within one tick of the file system's clock and keep its stamp. So a
/// stamp is trusted only if the file was already older than one tick when it was read. Any thread
/// may call any method.
class FileDigests {
 public:
  using Table = std::map<std::string, std::pair<system::FileStamp, Digest>, std::less<>>;

  explicit FileDigests(Table earlier = {}) : earlier_(std::move(earlier)) {}

  /// The file's digest, or nothing if the file cannot be read or is larger than `most_bytes`.
  std::optional<Digest> of(const std::string& path, std::uint64_t most_bytes);

  /// Records a digest for a caller that reads the file itself. `stamp` must have been taken before
  /// the read.
  void note(const std::string& path, const std::optional<system::FileStamp>& stamp, Digest digest);

  /// The files that have been asked about or noted, to be stored for the next bake.
  Table table() const;

  /// Whether `table` would save the next bake any reading that the earlier table would not.
  bool has_learnt() const;

 private:
  mutable std::mutex mutex_;
  Table earlier_;
  Table known_;
  bool has_learnt_ = false;
};

}  // namespace worldbake::baker
