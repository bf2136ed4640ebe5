#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "baker/base/support/members.hpp"

namespace worldbake::baker {

/// The programs that a bake may run as cookers. Only the command line gives these, so a source can
/// never choose what is run.
struct Programs {
  std::map<std::string, std::string, std::less<>>
      paths;                         ///< Each is absolute. The key is its name.
  std::uint32_t most_seconds = 600;  ///< How long one run may take.

  bool operator==(const Programs&) const = default;
  static auto members(auto& self) { return tie_members<2>(self); }
};

}  // namespace worldbake::baker
