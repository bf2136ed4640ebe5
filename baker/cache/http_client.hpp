#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "baker/cache/cache_options.hpp"

namespace worldbake::baker {

struct HttpAnswer {
  long status = 0;  ///< It is zero if there was no answer.
  std::string body;
  std::string failure;  ///< Why there was no answer. The text never holds the address or the token.
};

/// Whether `url` is an `http` or `https` address with no query or fragment.
bool is_cache_url(const std::string& url);

/// Makes GET and PUT requests under one address, from any number of threads at once. It keeps its
/// connections open. It follows no redirect, so the token is sent nowhere else.
class HttpClient {
 public:
  explicit HttpClient(RemoteOptions options);
  ~HttpClient();

  HttpAnswer get(const std::string& path);
  HttpAnswer put(const std::string& path, std::string_view body);

  /// Makes the requests that are under way fail soon.
  void give_up() { has_given_up_ = true; }

 private:
  struct Connection;

  HttpAnswer send(const std::string& path, const std::string_view* body);

  RemoteOptions options_;
  std::atomic<bool> has_given_up_ = false;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace worldbake::baker
