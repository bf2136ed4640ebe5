#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "baker/base/support/members.hpp"

namespace worldbake::baker {

/// What is empty is not sent.
struct Credentials {
  std::string token{};  ///< A bearer token, or for S3 a session token.
  std::string user{};   ///< With the password, this is for Basic authentication, or is an S3 key.
  std::string password{};
  std::string s3_region{};  ///< If this is set, requests are signed as S3 expects.

  static auto members(auto& self) { return tie_members<4>(self); }
};

struct RemoteOptions {
  std::string url;
  Credentials credentials{};
  bool is_read_only = false;
  double timeout = 5;     ///< Seconds to connect, or to wait on a transfer that has stalled.
  std::string ca_file{};  ///< The authorities to trust, if not the system's.

  static auto members(auto& self) { return tie_members<5>(self); }
};

/// What one bake has asked of a remote cache. All but the bytes and the retries count entries.
struct RemoteCounts {
  std::uint64_t hits = 0;
  std::uint64_t misses = 0;
  std::uint64_t failed_reads = 0;
  std::uint64_t bytes_read = 0;
  std::uint64_t writes = 0;
  std::uint64_t failed_writes = 0;
  std::uint64_t bytes_written = 0;
  std::uint64_t retries = 0;
};

struct CacheOptions {
  bool is_on = false;                 ///< The local cache, that is.
  std::optional<std::string> folder;  ///< By default, `.worldbake` beside the root file.
  std::uint64_t most_bytes = std::uint64_t{4} << 30U;
  std::optional<RemoteOptions> remote;

  static auto members(auto& self) { return tie_members<4>(self); }
};

/// One of several equal shares of a bake's work.
struct Shard {
  std::uint32_t index = 0;  ///< Shards are numbered from 0.
  std::uint32_t count = 1;
};

}  // namespace worldbake::baker
