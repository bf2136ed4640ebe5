#include "cli/program/cache_flags.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/base/text/scalars.hpp"
#include "baker/cache/http_client.hpp"

namespace worldbake::cli {
namespace {

/// Reads the token, without the line end that a file or a secret store often leaves on it.
std::string read_token() {
  const char* set = std::getenv("WORLDBAKE_CACHE_TOKEN");
  std::string token = set != nullptr ? set : "";
  token.erase(token.find_last_not_of(" \t\r\n") + 1);
  token.erase(0, token.find_first_not_of(" \t\r\n"));
  if (std::ranges::any_of(token,
                          [](char letter) { return static_cast<unsigned char>(letter) < ' '; })) {
    throw BadUsage("WORLDBAKE_CACHE_TOKEN holds a line end or another control character");
  }
  return token;
}

std::uint32_t whole_number(std::string_view text) {
  std::uint32_t number = 0;
  const char* end = text.data() + text.size();
  return std::from_chars(text.data(), end, number).ptr == end ? number : 0;
}

}  // namespace

std::vector<Option> CacheFlags::options() {
  return {
      {"--cache-size", &size_, "The most that the local cache keeps (default: 4GiB)", "SIZE"},
      {"--remote-cache", &url_, "An HTTP cache; a token is read from WORLDBAKE_CACHE_TOKEN", "URL"},
      {"--remote-read-only", &is_read_only_, "Send nothing to the remote cache"},
      {"--remote-timeout", &timeout_, "How long to wait for it (default: 5)", "SECONDS"},
      {"--shard", &shard_, "Only fill the cache, with share I of N, counting from 1", "I/N"},
  };
}

void CacheFlags::apply_to(baker::CacheOptions& cache) const {
  const std::optional<std::uint64_t> size = baker::parse_size(size_);
  if (!size) {
    throw BadUsage("--cache-size: " + baker::quote(size_) + " is not a size, such as 2GiB");
  }
  cache.most_bytes = *size;
  if (!(timeout_ >= 0.001 && timeout_ <= 3600)) {
    throw BadUsage("--remote-timeout must be from 0.001 to 3600 seconds");
  }
  // A CI variable gives an empty address in a fork, so that means no remote cache. A wrong address
  // is not repeated in the message, because it may hold a password.
  if (url_ && !url_->empty()) {
    if (!baker::is_cache_url(*url_)) {
      throw BadUsage("--remote-cache needs an http:// or https:// address, with no '?' or '#'");
    }
    cache.remote = {*url_, read_token(), is_read_only_, timeout_};
  }
  if (shard_ && !cache.is_on && (!cache.remote || is_read_only_)) {
    throw BadUsage("--shard needs a cache that it may write to");
  }
}

std::optional<baker::Shard> CacheFlags::shard() const {
  if (!shard_) {
    return std::nullopt;
  }
  const std::size_t slash = shard_->find('/');
  const std::uint32_t number = whole_number(std::string_view(*shard_).substr(0, slash));
  const std::uint32_t count = whole_number(std::string_view(*shard_).substr(slash + 1));
  if (slash == std::string::npos || number < 1 || number > count) {
    throw BadUsage("--shard: " + baker::quote(*shard_) + " is not a share, such as 1/4 or 4/4");
  }
  return baker::Shard{number - 1, count};
}

}  // namespace worldbake::cli
