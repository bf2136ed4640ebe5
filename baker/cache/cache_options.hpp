#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "baker/base/support/members.hpp"

namespace worldbake::baker {

struct RemoteOptions {
  std::string url;
  std::string token;  ///< Sent as a bearer token, unless it is empty.
  bool is_read_only = false;
  double timeout = 5;  ///< Seconds to connect, or to wait on a transfer that has stalled.

  static auto members(auto& self) { return tie_members<4>(self); }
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
