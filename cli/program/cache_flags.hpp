#pragma once

#include <optional>
#include <string>
#include <vector>

#include "baker/cache/cache_options.hpp"
#include "cli/program/command.hpp"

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
  std::optional<std::string> url_;
  bool is_read_only_ = false;
  double timeout_ = baker::RemoteOptions().timeout;
  std::optional<std::string> shard_;
};

}  // namespace worldbake::cli
