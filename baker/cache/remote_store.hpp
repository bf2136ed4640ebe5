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
#include "baker/cache/http_client.hpp"

namespace worldbake::baker {

/// Keeps cache entries on an HTTP server, each at `/ac/` and 64 hexadecimal digits. Any thread may
/// call any method.
///
/// After a request gets no answer, no more requests are made, so a dead server costs one time-out.
class RemoteStore {
 public:
  static constexpr unsigned requests_at_once = 8;

  explicit RemoteStore(const RemoteOptions& options);

  /// Waits for what is still to be sent.
  ~RemoteStore() { flush(); }

  std::optional<std::string> get(Digest key);

  /// Sends the entry in the background. This waits only while many bytes are still queued.
  void put(Digest key, std::string bytes);

  void flush();

  /// Whether the server was meant to be written to, and refused or failed a write.
  bool has_missed_writes() const;

  /// What went wrong, with each kind of failure listed once.
  std::vector<std::string> failures() const;

 private:
  void send_queued();
  void fail(const HttpAnswer& answer, bool is_write);

  HttpClient client_;
  bool is_read_only_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::pair<Digest, std::string>> queue_;
  std::size_t queued_bytes_ = 0;
  bool is_flushing_ = false;
  unsigned server_errors_ = 0;
  std::optional<std::string> read_failure_;
  std::optional<std::string> write_failure_;
  bool has_stopped_ = false;
  bool has_stopped_writing_ = false;
  std::vector<std::thread> senders_;
};

}  // namespace worldbake::baker
