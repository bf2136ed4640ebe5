#include "baker/cache/remote_store.hpp"

#include <fmt/core.h>

namespace worldbake::baker {
namespace {

constexpr std::size_t most_queued_bytes = std::size_t{128} << 20U;
constexpr unsigned most_server_errors = 8;
constexpr long not_found = 404;
constexpr long too_large = 413;

/// Cache servers expect as many digits as a SHA-256 has, and do not check them under `/ac/`.
std::string path_of(Digest key) {
  return "/ac/" + key.text() + key.text();
}

bool is_success(const HttpAnswer& answer) {
  return answer.status >= 200 && answer.status < 300;
}

std::string explain(const HttpAnswer& answer, bool is_write) {
  if (answer.status == 0) {
    return answer.failure;
  }
  const char* hint = "";
  if (answer.status == 401 || answer.status == 403) {
    hint = is_write ? "; check WORLDBAKE_CACHE_TOKEN, or use --remote-read-only"
                    : "; check WORLDBAKE_CACHE_TOKEN";
  } else if (answer.status == 400 && is_write) {
    hint = "; bazel-remote needs --disable_http_ac_validation";
  } else if (answer.status == too_large) {
    hint = "; raise the server's limit on the size of a request";
  }
  return fmt::format("it answered HTTP {}{}", answer.status, hint);
}

}  // namespace

RemoteStore::RemoteStore(const RemoteOptions& options)
    : client_(options), is_read_only_(options.is_read_only) {}

std::optional<std::string> RemoteStore::get(Digest key) {
  if (const std::scoped_lock lock(mutex_); has_stopped_) {
    return std::nullopt;
  }
  HttpAnswer answer = client_.get(path_of(key));
  if (is_success(answer)) {
    return std::move(answer.body);
  }
  if (answer.status != not_found) {
    fail(answer, false);
  }
  return std::nullopt;
}

void RemoteStore::put(Digest key, std::string bytes) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return queued_bytes_ < most_queued_bytes; });
  if (is_read_only_ || has_stopped_ || has_stopped_writing_) {
    return;
  }
  queued_bytes_ += bytes.size();
  queue_.emplace_back(key, std::move(bytes));
  if (senders_.size() < requests_at_once) {
    senders_.emplace_back([this] { send_queued(); });
  }
  changed_.notify_all();
}

void RemoteStore::send_queued() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return !queue_.empty() || is_flushing_; });
    if (queue_.empty()) {
      return;
    }
    const auto [key, bytes] = std::move(queue_.front());
    queue_.pop_front();
    if (!has_stopped_ && !has_stopped_writing_) {
      lock.unlock();
      if (const HttpAnswer answer = client_.put(path_of(key), bytes); !is_success(answer)) {
        fail(answer, true);
      }
      lock.lock();
    }
    queued_bytes_ -= bytes.size();
    changed_.notify_all();
  }
}

void RemoteStore::flush() {
  {
    const std::scoped_lock lock(mutex_);
    is_flushing_ = true;
  }
  changed_.notify_all();
  for (std::thread& sender : std::exchange(senders_, {})) {
    sender.join();
  }
}

// A server's own error, or an entry that is too large, may concern just that one request.
void RemoteStore::fail(const HttpAnswer& answer, bool is_write) {
  const std::scoped_lock lock(mutex_);
  if (has_stopped_) {
    return;
  }
  std::optional<std::string>& failure = is_write ? write_failure_ : read_failure_;
  failure = failure.value_or(explain(answer, is_write));
  const bool may_pass =
      answer.status == too_large || (answer.status >= 500 && ++server_errors_ < most_server_errors);
  if (!may_pass) {
    (is_write ? has_stopped_writing_ : has_stopped_) = true;
  }
  if (has_stopped_) {
    client_.give_up();
  }
}

bool RemoteStore::has_missed_writes() const {
  const std::scoped_lock lock(mutex_);
  return !is_read_only_ && (has_stopped_ || write_failure_);
}

std::vector<std::string> RemoteStore::failures() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> failures;
  if (read_failure_) {
    failures.push_back("cannot read the remote cache, so the work was done here: " +
                       *read_failure_);
  }
  if (write_failure_) {
    failures.push_back("cannot write to the remote cache: " + *write_failure_);
  }
  return failures;
}

}  // namespace worldbake::baker
