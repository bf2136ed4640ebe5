#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

// Puts the nodes of a graph in order. Neither function recurses, so any depth is fine.

namespace worldbake::baker {

/// Orders the numbers below `count` so that each comes after those that it `needs`.
///
/// `on_cycle` is told of each cycle met: each of its members needs the next, and the last needs the
/// first. That last need is then ignored. Any depth is fine, since this does not recurse.
std::vector<std::size_t> dependency_order(
    std::size_t count, const std::function<std::vector<std::size_t>(std::size_t)>& needs,
    const std::function<void(std::span<const std::size_t>)>& on_cycle);

/// Gives each number below `count` a rank below `count`. Those that need each other, directly or
/// not, share one; otherwise each has a higher rank than those that it `needs`. Any depth is fine.
std::vector<std::uint32_t> cycle_ranks(
    std::uint32_t count, const std::function<std::span<const std::uint32_t>(std::uint32_t)>& needs);

}  // namespace worldbake::baker
