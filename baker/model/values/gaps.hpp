#pragma once

#include <vector>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/model/schema/schema.hpp"
#include "baker/model/values/value.hpp"

namespace worldbake::baker {

/// Reports, at `place`, the fields in a finished value that have neither a value nor a default.
void report_gaps(Value value, const Type& type, Location place, Diagnostics& diagnostics,
                 std::vector<Note> notes = {});

}  // namespace worldbake::baker
