#pragma once

#include <cstdint>
#include <optional>

#include "baker/base/geometry/transform.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

/// A size that may be left out, and where it is written if it is not.
struct SizeSetting {
  std::optional<std::uint64_t> bytes;
  Location place;
};

struct Settings {
  Up up = Up::y;
  std::uint32_t page_size = 64 * 1024;
  std::optional<bool> share_values;
  SizeSetting budget;
  SizeSetting gpu_budget;
  SizeSetting on_demand_size;
  std::uint64_t upload_size = 1024 * 1024;
  std::uint32_t sources = 1;
  std::uint32_t max_spawned = 1024;
  std::optional<std::uint64_t> state_size;
  std::optional<std::uint64_t> max_moved;
  std::optional<std::uint64_t> max_travellers;
  std::optional<std::uint64_t> traveller_size;
};

/// Applies `accept_warnings`. This comes before the other settings, since reading the files that
/// the root includes can already give warnings.
void accept_warnings(const Tree& root, Diagnostics& diagnostics);

/// Gives the settings with those of the applied profiles, and checks those of the other profiles.
Settings read_settings(const Sections& sections, Diagnostics& diagnostics);

}  // namespace worldbake::baker
