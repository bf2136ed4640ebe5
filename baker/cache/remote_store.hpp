#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "baker/base/support/digest.hpp"
#include "baker/cache/remote_trouble.hpp"

namespace worldbake::baker {

/// Keeps cache entries on an HTTP server, each at `/ac/` and 64 hexadecimal digits. Any thread may
/// call any method.
///
/// A request that fails in passing is tried again, and then costs only its own entry. No more are
/// made once several in a row have failed, and a server that never answers costs one time-out.
class RemoteStore {
 public:
  static constexpr unsigned requests_at_once = 8;

  explicit RemoteStore(const RemoteOptions& options) : options_(options), client_(options) {}

  /// Waits for what is still to be sent.
  ~RemoteStore() { flush(); }

  std::optional<std::string> get(Digest key);

  /// Sends the entry in the background. This waits only while many bytes are still queued.
  void put(Digest key, std::string bytes);

  void flush();

  /// Whether the server was meant to be written to, and refused or failed a write.
  bool has_missed_writes() const;

  /// What went wrong, in a sentence for reads and one for writes.
  std::vector<std::string> failures() const;

  RemoteCounts counts() const;

 private:
  /// These are called with the lock held. `send` lets go of it meanwhile.
  HttpAnswer send(Digest key, std::optional<std::string_view> body,
                  std::unique_lock<std::mutex>& lock);
  bool may_write() const { return !reads_.has_stopped() && !writes_.has_stopped(); }

  void send_queued();

  const RemoteOptions options_;
  HttpClient client_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<Digest, std::string>> queue_;
  std::size_t queued_bytes_ = 0;
  bool is_flushing_ = false;
  bool has_answered_ = false;
  RemoteHealth reads_{false};
  RemoteHealth writes_{true};
  /// S3 answers 403 for a key that it lacks, unless the reader may also list the bucket. So such
  /// reads are misses, and are reported only if nothing else has worked.
  std::optional<HttpAnswer> forbidden_read_;
  RemoteCounts counts_;
  std::vector<std::thread> senders_;
};

}  // namespace worldbake::baker
