#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "formats/streaming/zone.hpp"

namespace worldbake::baker {

/// For each of some things, a list of numbers.
using Lists = std::vector<std::vector<std::uint32_t>>;

/// Lists, for each zone, the zones that can keep their chunks for one source together with it,
/// itself included. It may list too many, but never too few. It gives nothing if there are more
/// than `most_pairs` in all.
std::optional<Lists> find_neighbours(std::span<const detail::Zone> zones, std::uint64_t most_pairs);

}  // namespace worldbake::baker
