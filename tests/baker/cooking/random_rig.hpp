#pragma once

#include <cstddef>

#include "tests/support/gltf_builder.hpp"

namespace worldbake::test {

inline constexpr std::size_t skinned_node = 6;
inline constexpr std::size_t rigid_node = 7;

/// A tree of nodes named `n0` and so on, whose first six are joints. The two above have meshes with
/// morph targets. One clip moves about half of all properties, by every kind of interpolation.
Gltf random_rig(unsigned seed);

}  // namespace worldbake::test
