#pragma once

#include "baker/model/levels/level.hpp"
#include "baker/model/sections/sections.hpp"

namespace worldbake::baker {

/// Reads a region's shape and the names of its chunks, which need not exist yet.
Region read_region(std::string_view name, const Declaration& declaration, Up up,
                   const NodeReader& reader);

}  // namespace worldbake::baker
