#include "baker/cache/http_client.hpp"

#include <cmath>
#include <new>

#include <curl/curl.h>

namespace worldbake::baker {
namespace {

/// This is larger than any entry, which is at most a resource at the size limit and its checksum.
constexpr std::size_t largest_answer = (std::size_t{1} << 30U) + (std::size_t{1} << 24U);

/// A transfer that is slower than this for a whole time-out has stalled.
constexpr long slowest_bytes_a_second = 10'000;

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t size, void* target) noexcept {
  auto& body = *static_cast<std::string*>(target);
  try {
    return size <= largest_answer - body.size() ? (body.append(bytes, size), size) : 0;
  } catch (const std::bad_alloc&) {
    return 0;
  }
}

int should_stop(void* flag, curl_off_t /*unused*/, curl_off_t /*unused*/, curl_off_t /*unused*/,
                curl_off_t /*unused*/) {
  return *static_cast<std::atomic<bool>*>(flag) ? 1 : 0;
}

}  // namespace

bool is_cache_url(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  return (url.starts_with("http://") || url.starts_with("https://")) &&
         url.find_first_of("?#") == std::string::npos &&
         curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK;
}

struct HttpClient::Connection {
  Connection(const RemoteOptions& options, std::atomic<bool>& has_given_up) {
    if (handle == nullptr) {
      throw std::bad_alloc();
    }
    add_header("Content-Type: application/octet-stream");
    // Without this, each large PUT would wait for the server's permission to send its body.
    add_header("Expect:");
    if (!options.token.empty()) {
      add_header("Authorization: Bearer " + options.token);
    }
    set(CURLOPT_HTTPHEADER, headers.get());
    set(CURLOPT_USERAGENT, "worldbake");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT_MS, std::lround(options.timeout * 1000));
    set(CURLOPT_LOW_SPEED_LIMIT, slowest_bytes_a_second);
    set(CURLOPT_LOW_SPEED_TIME, std::lround(std::ceil(options.timeout)));
    set(CURLOPT_WRITEFUNCTION, receive);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, should_stop);
    set(CURLOPT_XFERINFODATA, &has_given_up);
  }

  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle.get(), option, value);
  }

  void add_header(const std::string& line) {
    headers.reset(curl_slist_append(headers.release(), line.c_str()));
  }

  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers{nullptr, curl_slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> handle{curl_easy_init(), curl_easy_cleanup};
};

HttpClient::HttpClient(RemoteOptions options) : options_(std::move(options)) {
  curl_global_init(CURL_GLOBAL_DEFAULT);
  options_.url.erase(options_.url.find_last_not_of('/') + 1);
}

HttpClient::~HttpClient() {
  idle_.clear();
  curl_global_cleanup();
}

HttpAnswer HttpClient::get(const std::string& path) {
  return send(path, nullptr);
}

HttpAnswer HttpClient::put(const std::string& path, std::string_view body) {
  return send(path, &body);
}

HttpAnswer HttpClient::send(const std::string& path, const std::string_view* body) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    idle_.push_back(std::make_unique<Connection>(options_, has_given_up_));
  }
  std::unique_ptr<Connection> connection = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();

  HttpAnswer answer;
  connection->set(CURLOPT_URL, (options_.url + path).c_str());
  connection->set(CURLOPT_WRITEDATA, &answer.body);
  connection->set(CURLOPT_CUSTOMREQUEST, body != nullptr ? "PUT" : nullptr);
  if (body != nullptr) {
    connection->set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body->size()));
    connection->set(CURLOPT_POSTFIELDS, body->data());
  } else {
    connection->set(CURLOPT_HTTPGET, 1L);
  }
  if (const CURLcode code = curl_easy_perform(connection->handle.get()); code != CURLE_OK) {
    answer.failure = curl_easy_strerror(code);
  } else {
    curl_easy_getinfo(connection->handle.get(), CURLINFO_RESPONSE_CODE, &answer.status);
  }

  lock.lock();
  idle_.push_back(std::move(connection));
  return answer;
}

}  // namespace worldbake::baker
