#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// Sets the type indices in a decoded page's tables, then checks every offset, count, enum and bool
/// in it. If this returns true, no read of the page can go astray.
///
/// Each array is checked once, however many offsets point into it, so the time is linear.
/// `run_of_type` is working memory with an element for each type, and may hold anything.
bool bind_and_check(std::span<std::byte> page, const SchemaView& schema,
                    std::span<std::uint32_t> run_of_type);

}  // namespace worldbake::detail
