#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/base/support/digest.hpp"
#include "baker/base/support/packing.hpp"
#include "baker/base/support/workers.hpp"
#include "baker/cache/cache_options.hpp"

namespace worldbake::baker {

class LocalStore;
class RemoteStore;

/// Results by the digest of all that they were made from. An entry that is missing or damaged, and
/// a store that fails, only make it answer less. Any thread may call any method but `finish`.
class Cache {
 public:
  enum class Reach { local, shared };

  /// Small results that are kept together, so that a bake need not open a file for each.
  using Memos = std::map<Digest, std::string>;

  /// `folder` is used unless the options name another.
  Cache(const CacheOptions& options, const std::filesystem::path& folder, bool may_write);
  ~Cache();

  bool is_on() const { return local_ != nullptr || remote_ != nullptr; }

  /// A key for these values, which no other build of the baker will use.
  template <class... Values>
  Digest key_for(std::string_view purpose, const Values&... values) const {
    return digest_for(purpose, tool_, values...);
  }

  std::optional<std::string> get(Digest key, Reach reach = Reach::shared);
  void put(Digest key, std::string_view payload, Reach reach = Reach::shared);

  template <class T>
  std::optional<T> recall(Digest key) {
    const std::optional<std::string> bytes = recall_bytes(key);
    return bytes ? unpack<T>(*bytes) : std::nullopt;
  }

  template <class T>
  void memorise(Digest key, const T& value) {
    const std::scoped_lock lock(mutex_);
    memos_[key] = pack(value);
  }

  /// Takes those of the last bake, and gives those that this one has made or used.
  void adopt(Memos earlier) { earlier_ = std::move(earlier); }
  const Memos& memos() const { return memos_; }

  /// From now on, what is found locally is also sent to the remote cache, which may lack it.
  void share_what_is_found() { shares_finds_ = true; }

  /// Workers for a stage that mostly waits for the cache.
  Workers for_fetching(const Workers& workers) const;

  /// Waits until all is sent. False if a remote cache did not get all that it was meant to.
  bool flush();

  /// Keeps the local cache to its size, and says what has gone wrong.
  std::vector<std::string> finish();

 private:
  std::optional<std::string> recall_bytes(Digest key);

  Digest tool_;
  bool may_write_;
  bool shares_finds_ = false;
  std::unique_ptr<LocalStore> local_;
  std::unique_ptr<RemoteStore> remote_;
  std::atomic<std::size_t> damaged_remotely_ = 0;
  std::mutex mutex_;
  Memos earlier_;
  Memos memos_;
};

/// Stands for the baker's version, its own source code, and the versions of the libraries whose
/// output it keeps. Builds with the same identity bake the same bytes.
Digest tool_identity();

}  // namespace worldbake::baker
