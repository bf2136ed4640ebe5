#include "baker/cache/http_client.hpp"

#include <cmath>
#include <new>

#include <fmt/ranges.h>

#include "baker/cache/curl_library.hpp"
#include "formats/schema/sha256.hpp"

namespace worldbake::baker {
namespace {

/// This is larger than any entry, which is at most a resource at the size limit and its checksum.
constexpr std::size_t largest_answer = (std::size_t{1} << 30U) + (std::size_t{1} << 24U);

/// A transfer that is slower than this for a whole time-out has stalled.
constexpr long slowest_bytes_a_second = 10'000;

constexpr int most_redirects = 4;
constexpr long see_other = 303;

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

/// The scheme, host and port of an address. It is empty if that is not one.
std::string origin_of(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl().url(), curl().url_cleanup);
  if (curl().url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
    return "";
  }
  std::string origin;
  for (const CURLUPart part : {CURLUPART_SCHEME, CURLUPART_HOST, CURLUPART_PORT}) {
    char* text = nullptr;
    curl().url_get(parsed.get(), part, &text, CURLU_DEFAULT_PORT);
    origin.append(text != nullptr ? text : "").append(":");
    curl().free(text);
  }
  return origin;
}

bool may_follow(const std::string& from, const std::string& to) {
  const std::string target = origin_of(to);
  return target.starts_with("https:") ||
         (target.starts_with("http:") && origin_of(from).starts_with("http:"));
}

std::string sha256_text_of(std::string_view bytes) {
  return fmt::format("{:08x}", fmt::join(detail::Sha256().finish(bytes), ""));
}

HttpAnswer::Silence silence_of(CURLcode code) {
  switch (code) {
    case CURLE_OPERATION_TIMEDOUT:
      return HttpAnswer::Silence::timed_out;
    case CURLE_GOT_NOTHING:
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
    case CURLE_PARTIAL_FILE:
    case CURLE_HTTP2:
    case CURLE_HTTP2_STREAM:
      return HttpAnswer::Silence::broken_off;
    default:
      return HttpAnswer::Silence::unreachable;
  }
}

}  // namespace

bool is_cache_url(const std::string& url) {
  return (url.starts_with("http://") || url.starts_with("https://")) &&
         url.find_first_of("?#") == std::string::npos && !origin_of(url).empty();
}

class HttpClient::Connection {
 public:
  Connection(const RemoteOptions& options, std::atomic<bool>& has_given_up) {
    if (handle_ == nullptr) {
      throw std::bad_alloc();
    }
    set(CURLOPT_USERAGENT, "worldbake");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT_MS, std::lround(options.timeout * 1000));
    set(CURLOPT_LOW_SPEED_LIMIT, slowest_bytes_a_second);
    set(CURLOPT_LOW_SPEED_TIME, std::lround(std::ceil(options.timeout)));
    set(CURLOPT_WRITEFUNCTION, receive);
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, should_stop);
    set(CURLOPT_XFERINFODATA, &has_given_up);
    if (!options.ca_file.empty()) {
      set(CURLOPT_CAINFO, options.ca_file.c_str());
      set(CURLOPT_CAPATH, static_cast<const char*>(nullptr));
    }
    // Windows would refuse a private authority that publishes no list of revoked certificates.
    set(CURLOPT_SSL_OPTIONS, long{CURLSSLOPT_REVOKE_BEST_EFFORT});
  }

  /// Afterwards `url` is where the server redirects to, or is empty.
  HttpAnswer send(std::string& url, std::optional<std::string_view> body,
                  const Credentials& credentials) {
    headers_.reset();
    add_header("Content-Type: application/octet-stream");
    authorise(credentials, body.value_or(""));
    HttpAnswer answer;
    set(CURLOPT_HTTPHEADER, headers_.get());
    set(CURLOPT_URL, url.c_str());
    set(CURLOPT_WRITEDATA, &answer.body);
    set(CURLOPT_CUSTOMREQUEST, body ? "PUT" : nullptr);
    set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(body.value_or("").size()));
    set(CURLOPT_POSTFIELDS, body.value_or("").data());
    set(CURLOPT_HTTPGET, body ? 0L : 1L);
    url.clear();
    if (const CURLcode code = curl().easy_perform(handle_.get()); code != CURLE_OK) {
      answer.silence = silence_of(code);
      answer.failure = curl().easy_strerror(code);
      answer.failure += code == CURLE_PEER_FAILED_VERIFICATION
                            ? "; for a private authority, give its certificate with --remote-ca"
                            : "";
      return answer;
    }
    answer.status = get<long>(CURLINFO_RESPONSE_CODE);
    answer.retry_after = static_cast<double>(get<curl_off_t>(CURLINFO_RETRY_AFTER));
    if (const char* next = get<char*>(CURLINFO_REDIRECT_URL)) {
      url = next;
    }
    return answer;
  }

 private:
  void authorise(const Credentials& credentials, std::string_view body) {
    const bool signs = !credentials.s3_region.empty();
    const bool has_user = !credentials.user.empty();
    set(CURLOPT_USERNAME, has_user ? credentials.user.c_str() : nullptr);
    set(CURLOPT_PASSWORD, has_user ? credentials.password.c_str() : nullptr);
    set(CURLOPT_AWS_SIGV4, signs ? ("aws:amz:" + credentials.s3_region + ":s3").c_str() : nullptr);
    set(CURLOPT_HTTPAUTH, signs ? CURLAUTH_AWS_SIGV4 : CURLAUTH_BASIC);
    if (signs) {
      // S3 requires this header, which libcurl 7 does not add.
      add_header("x-amz-content-sha256: " + sha256_text_of(body));
    } else {
      // Without this, each large PUT would wait for the server's permission to send its body. It
      // cannot go with a signature, since libcurl 7 would sign the header that it leaves out.
      add_header("Expect:");
    }
    if (!credentials.token.empty()) {
      add_header((signs ? "x-amz-security-token: " : "Authorization: Bearer ") + credentials.token);
    }
  }

  template <class Value>
  void set(CURLoption option, Value value) {
    curl().easy_setopt(handle_.get(), option, value);
  }

  template <class Value>
  Value get(CURLINFO what) const {
    Value value{};
    curl().easy_getinfo(handle_.get(), what, &value);
    return value;
  }

  void add_header(const std::string& line) {
    headers_.reset(curl().slist_append(headers_.release(), line.c_str()));
  }

  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{nullptr, curl().slist_free_all};
  std::unique_ptr<CURL, void (*)(CURL*)> handle_{curl().easy_init(), curl().easy_cleanup};
};

HttpClient::HttpClient(RemoteOptions options) : options_(std::move(options)) {
  curl().global_init(CURL_GLOBAL_DEFAULT);
  options_.url.erase(options_.url.find_last_not_of('/') + 1);
}

HttpClient::~HttpClient() {
  idle_.clear();
  curl().global_cleanup();
}

HttpAnswer HttpClient::send(const std::string& path, std::optional<std::string_view> body) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) {
    idle_.push_back(std::make_unique<Connection>(options_, has_given_up_));
  }
  std::unique_ptr<Connection> connection = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();

  HttpAnswer answer;
  std::string url = options_.url + path;
  for (int redirects = 0; redirects <= most_redirects; ++redirects) {
    const std::string from = url;
    const bool is_trusted = redirects == 0 || origin_of(url) == origin_of(options_.url);
    answer = connection->send(url, body, is_trusted ? options_.credentials : Credentials());
    if (url.empty() || !may_follow(from, url) || (body && answer.status == see_other)) {
      break;
    }
  }

  lock.lock();
  idle_.push_back(std::move(connection));
  return answer;
}

}  // namespace worldbake::baker
