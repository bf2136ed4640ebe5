#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/page_records.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {

/// The most values that may follow one another through lists, maps and optionals, and themselves
/// have such a member. The baker nests a field 64 deep, each level can be an optional list, and a
/// component is one more.
inline constexpr std::uint32_t longest_chain = 130;

/// The run of a type in a page whose types are bound, or null. `run_of_type` is never cleared,
/// because what an earlier page left in it fails the comparison.
template <class Run>
Run* find_run(std::span<Run> runs, std::span<const std::uint32_t> run_of_type, std::uint32_t type) {
  const std::uint32_t run = run_of_type[type];
  return run < runs.size() && runs[run].type_index == type ? &runs[run] : nullptr;
}

/// Whether a schema's types alone show that no chain can be longer than that. It may fail to see
/// that they do. `scratch` has a byte for each type.
bool has_only_short_chains(const SchemaView& schema, std::span<std::byte> scratch);

/// Whether no value of a page holds itself, and no chain is longer than `longest_chain`. The page
/// has passed every other check. It serves as working memory, and is as it was if this gives true.
bool has_bounded_nesting(std::byte* page, std::span<RunRecord> runs, const SchemaView& schema,
                         std::span<const std::uint32_t> run_of_type);

}  // namespace worldbake::detail
