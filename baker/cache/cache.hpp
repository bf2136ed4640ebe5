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

/// Stores results under the digest of all that they were made from, in a local folder and perhaps
/// on a server.
///
/// The cache never decides what a bake gives. A missing or damaged entry, or a store that fails,
/// only means that the work is done again. That holds as long as each key covers every input of its
/// result, so make keys with `key_for`, which adds the identity of this build of the baker.
///
/// Any thread may call any method except `finish`.
class Cache {
 public:
  enum class Reach { local, shared };

  /// Small results that are stored together in one entry, so that a bake need not open a file for
  /// each.
  using Memos = std::map<Digest, std::string>;

  /// The local cache is in `folder`, unless the options name another folder.
  Cache(const CacheOptions& options, const std::filesystem::path& folder, bool may_write);
  ~Cache();

  bool is_on() const { return local_ != nullptr || remote_ != nullptr; }

  /// Makes the key for a result of these values. No other build of the baker gets the same key.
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

  /// `adopt` takes the memos of the last bake, and `memos` gives those that this bake has made or
  /// used.
  void adopt(Memos earlier) { earlier_ = std::move(earlier); }
  const Memos& memos() const { return memos_; }

  /// From now on, entries that are found locally are also sent to the remote cache, which may lack
  /// them.
  void share_what_is_found() { shares_finds_ = true; }

  /// Workers for a stage that mostly waits for the cache.
  Workers for_fetching(const Workers& workers) const;

  /// Waits until all entries have been sent. It returns false if a remote cache did not get all
  /// that it was meant to.
  bool flush();

  /// Trims the local cache to its size, and returns a warning for each thing that has gone wrong.
  std::vector<std::string> finish();

  /// This gives nothing if there is no remote cache.
  std::optional<RemoteCounts> remote_counts() const;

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

/// A digest of the baker's version, its source code, and the versions of the libraries whose output
/// it caches. Builds with the same identity bake the same bytes.
Digest tool_identity();

}  // namespace worldbake::baker
