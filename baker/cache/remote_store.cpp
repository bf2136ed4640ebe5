#include "baker/cache/remote_store.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

namespace worldbake::baker {
namespace {

constexpr std::size_t most_queued_bytes = std::size_t{128} << 20U;
constexpr int most_retries = 4;
constexpr double first_pause_seconds = 0.05;

/// Cache servers expect as many digits as a SHA-256 has, and do not check them under `/ac/`.
std::string path_of(Digest key) {
  return "/ac/" + key.text() + key.text();
}

/// Each pause is twice the last. The key spreads them out, so that retries do not arrive together.
double pause_before(int retry, Digest key) {
  const double spread = 1 + static_cast<double>(key.halves[0] % 256) / 256;
  return first_pause_seconds * spread * static_cast<double>(1 << retry);
}

}  // namespace

HttpAnswer RemoteStore::send(Digest key, std::optional<std::string_view> body,
                             std::unique_lock<std::mutex>& lock) {
  const auto has_stopped = [&] { return body ? !may_write() : reads_.has_stopped(); };
  for (int retry = 0;; ++retry) {
    lock.unlock();
    HttpAnswer answer = client_.send(path_of(key), body);
    lock.lock();
    has_answered_ = has_answered_ || answer.status != 0;
    const std::chrono::duration<double> pause(
        std::max(pause_before(retry, key), std::min(answer.retry_after, options_.timeout)));
    if (retry == most_retries || !is_worth_a_retry(answer) ||
        changed_.wait_for(lock, pause, has_stopped)) {
      return answer;
    }
    ++counts_.retries;
  }
}

std::optional<std::string> RemoteStore::get(Digest key) {
  constexpr long not_found = 404;
  std::unique_lock lock(mutex_);
  if (reads_.has_stopped()) {
    ++counts_.failed_reads;
    return std::nullopt;
  }
  HttpAnswer answer = send(key, std::nullopt, lock);
  // A request that was under way as reads stopped does not start them again.
  const bool is_too_late = reads_.has_stopped();
  const bool is_miss = answer.status == not_found || answer.status == http_forbidden;
  if (!answer.is_success() && !is_miss) {
    ++counts_.failed_reads;
    reads_.note_failure(answer, has_answered_);
    if (reads_.has_stopped()) {
      client_.give_up();
      changed_.notify_all();
    }
    return std::nullopt;
  }
  if (!is_too_late) {
    reads_.note_success();
  }
  if (answer.status == http_forbidden && !forbidden_read_) {
    forbidden_read_ = answer;
  }
  ++(is_miss ? counts_.misses : counts_.hits);
  counts_.bytes_read += is_miss ? 0 : answer.body.size();
  return is_miss ? std::nullopt : std::optional(std::move(answer.body));
}

void RemoteStore::put(Digest key, std::string bytes) {
  if (options_.is_read_only) {
    return;
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return queued_bytes_ < most_queued_bytes; });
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
    const HttpAnswer answer = may_write() ? send(key, bytes, lock) : HttpAnswer();
    if (may_write()) {
      answer.is_success() ? writes_.note_success() : writes_.note_failure(answer, has_answered_);
    }
    ++(answer.is_success() ? counts_.writes : counts_.failed_writes);
    counts_.bytes_written += answer.is_success() ? bytes.size() : 0;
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

bool RemoteStore::has_missed_writes() const {
  const std::scoped_lock lock(mutex_);
  return counts_.failed_writes != 0;
}

std::vector<std::string> RemoteStore::failures() const {
  const std::scoped_lock lock(mutex_);
  std::optional<HttpAnswer> read = reads_.first_failure();
  if (!read && counts_.hits + counts_.writes == 0) {
    read = forbidden_read_;
  }
  std::vector<std::string> failures;
  if (read) {
    failures.push_back("cannot read the remote cache, so the work was done here: " +
                       explain_failure(*read, options_, false, counts_.hits != 0));
  }
  if (const std::optional<HttpAnswer>& write = writes_.first_failure()) {
    failures.push_back(fmt::format("cannot write {} of {} entries to the remote cache: {}",
                                   counts_.failed_writes, counts_.failed_writes + counts_.writes,
                                   explain_failure(*write, options_, true, counts_.writes != 0)));
  }
  return failures;
}

RemoteCounts RemoteStore::counts() const {
  const std::scoped_lock lock(mutex_);
  return counts_;
}

}  // namespace worldbake::baker
