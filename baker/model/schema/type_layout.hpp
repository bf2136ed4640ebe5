#pragma once

#include "baker/model/schema/schema.hpp"

namespace worldbake::baker {

/// Fills `schema.records`. Types that extend each other and structs that contain themselves are
/// reported, and the cycle is cut so that later stages can go on.
void order_records(Schema& schema, Diagnostics& diagnostics);

/// Gives every type its size and alignment, and every field its offset.
///
/// Fields follow those of the base, the most aligned first and then by name. So there is little
/// padding, and the order in which they were declared does not matter.
void lay_out(Schema& schema, Diagnostics& diagnostics);

/// A type's own fields in the order in which they lie.
std::vector<const Field*> own_fields_by_offset(const Type& type);

}  // namespace worldbake::baker
