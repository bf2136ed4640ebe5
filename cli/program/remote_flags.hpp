#pragma once

#include <optional>
#include <string>
#include <vector>

#include "baker/cache/cache_options.hpp"
#include "cli/program/command.hpp"

namespace worldbake::cli {

/// The flags, and the environment variables, that say how to reach a remote cache.
class RemoteFlags {
 public:
  std::vector<Option> options();

  /// Gives nothing if no server is named. It throws BadUsage.
  std::optional<baker::RemoteOptions> remote_options() const;

 private:
  std::optional<std::string> url_;
  std::optional<std::string> ca_file_;
  std::optional<std::string> s3_region_;
  bool is_read_only_ = false;
  double timeout_ = baker::RemoteOptions().timeout;
};

}  // namespace worldbake::cli
