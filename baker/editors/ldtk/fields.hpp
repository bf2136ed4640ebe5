#pragma once

#include "baker/editors/content/property.hpp"
#include "baker/input/json/record.hpp"

namespace worldbake::baker::editors::ldtk {

/// The fields of an entity or a level. Throws a Damage.
Properties read_fields(const Record& owner);

}  // namespace worldbake::baker::editors::ldtk
