#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace worldbake::baker {

/// Orders the numbers below `count` so that each comes after those that it `needs`.
///
/// `on_cycle` is told of each cycle met: each of its members needs the next, and the last needs the
/// first. That last need is then ignored. Any depth is fine, since this does not recurse.
std::vector<std::size_t> dependency_order(
    std::size_t count, const std::function<std::vector<std::size_t>(std::size_t)>& needs,
    const std::function<void(std::span<const std::size_t>)>& on_cycle);

}  // namespace worldbake::baker
