#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "baker/cache/cache_options.hpp"

namespace worldbake::baker {

struct HttpAnswer {
  /// Why there was no answer.
  enum class Silence { none, broken_off, timed_out, unreachable };

  long status = 0;  ///< It is zero if there was no answer.
  std::string body;
  double retry_after = 0;  ///< How many seconds the server asks us to wait.
  Silence silence = Silence::none;
  std::string failure;  ///< The silence in words, which never hold the address or a secret.

  bool is_success() const { return status >= 200 && status < 300; }
};

/// Whether `url` is an `http` or `https` address with no query or fragment.
bool is_cache_url(const std::string& url);

/// Makes GET and PUT requests under one address, from any number of threads at once. It keeps its
/// connections open.
///
/// It follows a few redirects, though never from HTTPS to HTTP. Credentials go only to the scheme,
/// host and port of the first address.
class HttpClient {
 public:
  explicit HttpClient(RemoteOptions options);
  ~HttpClient();

  /// This is a PUT if there is a body, and otherwise a GET.
  HttpAnswer send(const std::string& path, std::optional<std::string_view> body);

  /// Makes the requests that are under way fail soon.
  void give_up() { has_given_up_ = true; }

 private:
  class Connection;

  RemoteOptions options_;
  std::atomic<bool> has_given_up_ = false;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace worldbake::baker
