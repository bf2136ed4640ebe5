#pragma once

#include "worldbake/detail/spot.hpp"

namespace worldbake::cli {

/// Whether restoring keeps every value of one saved field's kind, bounds and length in another,
/// which is not an optional. What a list, struct, enum or link holds is not looked at.
bool can_hold(const detail::Spot& before, const detail::Spot& after);

}  // namespace worldbake::cli
