#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "baker/base/support/digest.hpp"

namespace worldbake::baker {

/// Keeps cache entries as files in a folder, which any number of threads and processes may share.
/// Each file is written whole and then renamed into place. No method throws for a failure of the
/// disk.
class LocalStore {
 public:
  LocalStore(const std::filesystem::path& folder, std::uint64_t most_bytes);

  std::optional<std::string> get(Digest key) const;
  void mark_as_used(Digest key) const;
  void put(Digest key, std::string_view bytes);

  /// If the folder is over its size, removes the entries that have gone longest without use.
  void trim();

  /// Why the folder could not be written to, if that happened.
  std::optional<std::string> failure() const;

 private:
  std::filesystem::path path_of(Digest key) const;
  void create();
  std::uint64_t evict() const;

  template <class Write>
  void attempt(Write write);

  std::filesystem::path folder_;
  std::filesystem::path entries_;
  std::uint64_t most_bytes_;
  std::once_flag created_;
  std::atomic<std::int64_t> growth_ = 0;
  mutable std::mutex mutex_;
  std::optional<std::string> failure_;
};

}  // namespace worldbake::baker
