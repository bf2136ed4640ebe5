#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace worldbake::baker {

/// Gives each number below `count` a rank below `count`. Those that need each other, directly or
/// not, share one; otherwise each has a higher rank than those that it `needs`. Any depth is fine.
std::vector<std::uint32_t> cycle_ranks(
    std::uint32_t count, const std::function<std::span<const std::uint32_t>(std::uint32_t)>& needs);

}  // namespace worldbake::baker
