#include "worldbake/stand_in.hpp"

#include "formats/landscape/stand_in_cells.hpp"
#include "runtime-loader/landscape/fields.hpp"
#include "runtime-loader/level/loaded_level.hpp"

namespace worldbake {

Result<StandIn> StandIn::view(const Object& object) {
  namespace types = detail::landscape_type;
  if (!object.is(types::stand_in) && !object.is(types::stand_in_instances)) {
    return detail::not_of_type(object, types::stand_in);
  }
  StandIn stand_in;
  stand_in.fields_ = object.fields();
  stand_in.parts_ = object["parts"];
  return stand_in;
}

ResourceRef<ResourceKind::mesh> StandIn::mesh() const {
  return {detail::id_in(fields_["mesh"])};
}

LayerCell StandIn::cell_of(std::size_t part) const {
  const Value cell = parts_.at(part);
  return {detail::text_in(cell["layer"]),
          {cell["i"].as_int().value_or(0), cell["j"].as_int().value_or(0)}};
}

// The chunks that can cover a part are those on the way from its own cell up to this stand-in.
bool StandIn::is_covered(const Level& level, std::size_t part) const {
  const detail::LoadedLevel& loaded = *level.level_;
  const detail::Directory& directory = loaded.directory();
  const LayerCell cell = cell_of(part);
  detail::CellPlace place{directory.find_layer(cell.layer), cell.index};
  if (place.layer != detail::no_index && !loaded.layers()[place.layer]) {
    return true;
  }
  const std::uint32_t own = directory.find_layer(detail::text_in(fields_["layer"]));
  for (std::size_t step = 0; step < detail::most_stand_ins && place.layer != own; ++step) {
    const std::uint32_t chunk = detail::find_cell(directory, place);
    if (chunk != detail::no_index && loaded.is_loaded(chunk)) {
      return true;
    }
    place = detail::stand_in_over(directory, place);
  }
  return false;
}

}  // namespace worldbake
