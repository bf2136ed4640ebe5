#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "baker/base/diagnostics/warning.hpp"
#include "baker/base/support/members.hpp"

namespace worldbake::baker {

/// A warning about one resource. It is cached with the resource, so every bake gives it.
struct CookWarning {
  Warning kind = Warning::ignored_data;
  std::string text;

  bool operator==(const CookWarning&) const = default;
  static auto members(auto& self) { return tie_members<2>(self); }
};

using CookWarnings = std::vector<CookWarning>;

/// Adds a warning, unless it has been given already.
inline void warn(CookWarnings& warnings, Warning kind, std::string text) {
  CookWarning warning{kind, std::move(text)};
  if (std::ranges::find(warnings, warning) == warnings.end()) {
    warnings.push_back(std::move(warning));
  }
}

}  // namespace worldbake::baker
