#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "baker/input/json/record.hpp"

namespace worldbake::baker::editors::tiled {

/// An infinite map has such data in each layer that was never drawn on.
bool is_blank(Node data);

/// The `count` cells in `data`, which belongs to `layer` or to one of its chunks. Throws a Damage
/// if it holds another number, and never inflates more than that.
std::vector<std::uint32_t> decode_cells(const Record& layer, Node data, std::size_t count);

}  // namespace worldbake::baker::editors::tiled
