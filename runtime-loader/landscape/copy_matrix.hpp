#pragma once

#include "formats/landscape/packed_copies.hpp"
#include "worldbake/values/resource_formats.hpp"

namespace worldbake::detail {

/// The matrix of one copy, with its position relative to `origin`.
Mat4 matrix_of_copy(const PackedCopies& copies, std::size_t index, const Position& origin);

}  // namespace worldbake::detail
