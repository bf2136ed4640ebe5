#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "cli/baked/baked_source.hpp"

namespace worldbake::cli {

struct Verification {
  std::string world;
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::uint64_t objects = 0;
  std::map<std::string, std::string> faults;  ///< The first fault of each file, by the file's path.
  std::vector<std::string>
      clashes;  ///< Where overlays get in each other's way. These are no faults.
};

/// Hashes every file that the manifest leads to, decodes and checks all that is in them, and loads
/// each level as a game would. A manifest that cannot be read is a BadInput.
Verification verify_folder(const BakedSource& source);

}  // namespace worldbake::cli
