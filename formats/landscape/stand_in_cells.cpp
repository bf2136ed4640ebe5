#include "formats/landscape/stand_in_cells.hpp"

#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

std::uint32_t find_cell(const Directory& directory, const CellPlace& place) {
  if (place.layer >= directory.layers.size()) {
    return no_index;
  }
  const CellRecord* cell =
      find_sorted(directory.layers[place.layer].cells.of(directory.cells), place.index,
                  [](const CellRecord& each) { return each.index; });
  return cell != nullptr ? cell->chunk : no_index;
}

CellPlace stand_in_over(const Directory& directory, const CellPlace& place) {
  if (place.layer >= directory.layers.size()) {
    return {};
  }
  const LayerRecord& layer = directory.layers[place.layer];
  return layer.stand_in_ratio != 0
             ? CellPlace{layer.stand_in, coarser_cell(place.index, layer.stand_in_ratio)}
             : CellPlace();
}

}  // namespace worldbake::detail
