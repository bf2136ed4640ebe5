#pragma once

#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// Whether a schema's tables agree with each other, so that following any index in them, or reading
/// any field that they describe from a value of the stated size, is safe. Takes linear time.
bool is_valid(const SchemaView& schema);

}  // namespace worldbake::detail
