#pragma once

#include <cstdint>
#include <optional>

#include "baker/base/geometry/transform.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

struct Settings {
  Up up = Up::y;
  std::uint32_t page_size = 64 * 1024;
  std::optional<std::uint64_t> budget;
  Location budget_place;
  std::uint32_t sources = 1;
  std::uint32_t max_spawned = 1024;
  std::optional<std::uint64_t> state_size;
};

Settings read_settings(const Sections& sections, Diagnostics& diagnostics);

}  // namespace worldbake::baker
