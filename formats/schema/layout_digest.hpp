#pragma once

#include <cstddef>
#include <span>

#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// Works out the digest of each struct and object type of a valid schema.
///
/// A digest covers what a page is checked against: the kind, size and alignment of every type that
/// a value can hold, where each field lies and which of those types it has, and the numbers of
/// constants. It takes nothing from a name or a hash, nor from the order of the tables, so it stays
/// the same when types are renamed or renumbered. Generated headers hold digests, so what goes into
/// one must not change.
///
/// `digests` has an element for each type. `scratch` is aligned to eight bytes, and is as large as
/// a LayoutHasher's.
void digest_layouts(const SchemaView& schema, std::span<std::byte> scratch,
                    std::span<LayoutDigest> digests);

}  // namespace worldbake::detail
