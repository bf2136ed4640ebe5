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

/// The digests of files, which are not read again while their stamps stay the same.
///
/// A file can change twice within one tick of the file system's clock and keep its stamp. So a
/// stamp is kept only if the file was already older than that when it was read. Any thread may call
/// any method.
class FileDigests {
 public:
  using Table = std::map<std::string, std::pair<system::FileStamp, Digest>, std::less<>>;

  explicit FileDigests(Table earlier = {}) : earlier_(std::move(earlier)) {}

  /// Nothing if it is not a file that can be read, or is larger than `most_bytes`.
  std::optional<Digest> of(const std::string& path, std::uint64_t most_bytes);

  /// For a caller that reads the file itself. `stamp` is from before it did.
  void note(const std::string& path, const std::optional<system::FileStamp>& stamp, Digest digest);

  /// What has been asked about or noted, for the next bake.
  Table table() const;

  /// Whether that saves the next bake any reading that the earlier table would not.
  bool has_learnt() const;

 private:
  mutable std::mutex mutex_;
  Table earlier_;
  Table known_;
  bool has_learnt_ = false;
};

}  // namespace worldbake::baker
