#pragma once

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

/// Warns of each field that is `hard` but holds no ref, however deep.
void check_hard_fields(const Schema& schema, Diagnostics& diagnostics);

}  // namespace worldbake::baker
