#pragma once

#include <span>

#include "baker/base/diagnostics/diagnostics.hpp"
#include "baker/model/schema/schema.hpp"
#include "baker/model/values/value.hpp"

namespace worldbake::baker {

/// Reports, at `place`, the fields in a finished value that have neither a value nor a default.
void report_gaps(Value value, const Type& type, Location place, Diagnostics& diagnostics,
                 std::span<const Note> more_notes = {});

}  // namespace worldbake::baker
