#pragma once

#include <limits>

namespace worldbake::detail {

/// For code that is compiled with a game's flags. Under -ffast-math, Clang makes garbage of the
/// result of a call that returns infinity, but it keeps a constant.
template <class Real>
inline constexpr Real infinity_of = std::numeric_limits<Real>::infinity();

}  // namespace worldbake::detail
