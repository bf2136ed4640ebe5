#pragma once

#include <cstddef>

#include "worldbake/detail/bytes.hpp"

// A page as it is compressed. It has the same size and starts with the same tables, and its long
// arrays are byte-transposed.
//
// What is usually noise is taken out of those arrays and put at the end, in the same order: the
// ids, as they are, and the planes of the three low bytes of each float in positions and rotations.
// It can then be stored nearly as it is, and the rest gets codes that suit it better.
namespace worldbake::detail {

/// Takes a page with sound tables, and returns where the noise starts. The two may not overlap.
std::size_t transpose_page(Bytes page, std::byte* transposed);

/// Undoes `transpose_page`. The tables must be sound.
void restore_page(Bytes transposed, std::byte* page);

}  // namespace worldbake::detail
