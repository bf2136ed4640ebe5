#pragma once

#include <optional>
#include <string>
#include <vector>

#include "baker/cache/cache_options.hpp"
#include "cli/program/remote_flags.hpp"

namespace worldbake::cli {

/// The flags with which `bake` fills a cache and shares it.
class CacheFlags {
 public:
  std::vector<Option> options();

  /// These methods throw BadUsage. `cache` already holds what the flags common to all commands say.
  void apply_to(baker::CacheOptions& cache) const;
  std::optional<baker::Shard> shard() const;

 private:
  std::string size_ = "4GiB";
  RemoteFlags remote_;
  std::optional<std::string> shard_;
};

}  // namespace worldbake::cli
