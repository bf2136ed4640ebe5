#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "formats/file/directory.hpp"

// How the cells of a layer lie under those of the layer that stands in for it.
namespace worldbake::detail {

/// The most layers of stand-ins that can be stacked over one layer.
inline constexpr std::size_t most_stand_ins = 8;

/// The most cells that a stand-in's cell can have along one side.
inline constexpr std::int64_t widest_stand_in = 256;

struct CellPlace {
  std::uint32_t layer = no_index;  ///< An index into the directory's layers.
  std::array<std::int64_t, 2> index{};
};

/// The index of the larger cell that holds a cell, if each has `ratio` of those along a side.
constexpr std::array<std::int64_t, 2> coarser_cell(std::array<std::int64_t, 2> index,
                                                   std::int64_t ratio) {
  for (std::int64_t& each : index) {
    each = each / ratio - (each % ratio < 0 ? 1 : 0);
  }
  return index;
}

/// The chunk of a cell, or `no_index` if it has none.
std::uint32_t find_cell(const Directory& directory, const CellPlace& place);

/// The cell that stands in for a cell. It has no layer if there is none.
CellPlace stand_in_over(const Directory& directory, const CellPlace& place);

}  // namespace worldbake::detail
