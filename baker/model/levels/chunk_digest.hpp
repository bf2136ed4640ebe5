#pragma once

#include "baker/base/support/digest.hpp"
#include "baker/model/levels/open_chunk.hpp"
#include "baker/model/schema/schema_tables.hpp"

namespace worldbake::baker {

/// Stands for all that goes into a linked chunk's file besides the options: its objects' merged
/// values and their types' layouts, in any order, wherever they were written.
Digest digest_of(const OpenChunk& open, const SchemaTables& schema);

}  // namespace worldbake::baker
