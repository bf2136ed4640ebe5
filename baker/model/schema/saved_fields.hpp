#pragma once

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

/// Checks that every `saved` field has a bounded size, and holds no map, resource or hard ref.
void check_saved_fields(const Schema& schema, Diagnostics& diagnostics);

}  // namespace worldbake::baker
