#pragma once

#include <cstddef>
#include <cstdint>

// The limits that the pages under docs/ state.
namespace worldbake::baker::limits {

inline constexpr std::size_t nesting = 64;
inline constexpr std::size_t family_objects = 65'536;
inline constexpr std::size_t earlier_ids = 4096;
inline constexpr std::uint64_t expanded_nodes = 1'000'000;
inline constexpr std::uint64_t expansion_factor = 100;
inline constexpr std::uint64_t file_bytes = std::uint64_t{1} << 30U;
inline constexpr std::size_t overhangs = 32;
inline constexpr double reach_in_cells = 64;
inline constexpr double coordinate = 1e12;
inline constexpr double smallest_cell = 0.001;
inline constexpr std::uint64_t sources = 64;
inline constexpr std::uint64_t spawned = std::uint64_t{1} << 24U;
inline constexpr std::uint64_t smallest_page = std::uint64_t{4} << 10U;
inline constexpr std::uint64_t largest_page = std::uint64_t{16} << 20U;
inline constexpr std::uint64_t struct_bytes = std::uint64_t{1} << 20U;
inline constexpr std::uint64_t object_bytes = std::uint64_t{1} << 30U;
inline constexpr std::uint64_t edit_bytes = std::uint64_t{16} << 20U;

/// What cookers may take together, and how much of their results waits in memory and not on disk.
inline constexpr std::uint64_t cooking_memory = std::uint64_t{512} << 20U;
inline constexpr std::uint64_t cooked_bytes_in_memory = std::uint64_t{64} << 20U;

inline constexpr std::uint64_t upload_bytes = std::uint64_t{1} << 30U;
inline constexpr std::int64_t priority = 1000;
inline constexpr std::size_t resource_rules = 1000;
inline constexpr std::uint64_t depfile_bytes = std::uint64_t{16} << 20U;

/// A table may have as many rows and columns as a spreadsheet.
inline constexpr std::uint64_t table_bytes = std::uint64_t{128} << 20U;
inline constexpr std::size_t table_rows = 1'048'576;
inline constexpr std::size_t table_columns = 16'384;
inline constexpr std::size_t title_rows = 100;
inline constexpr std::size_t column_name_bytes = 1024;

/// For each entry of `terrain`, `scatter` or `instances`.
inline constexpr std::uint32_t landscape_cells = 262'144;
inline constexpr std::uint32_t copies_in_cell = 4'194'304;
inline constexpr std::uint32_t scattered_copies = 268'435'456;
inline constexpr std::uint32_t stacked_copies = 65'536;

}  // namespace worldbake::baker::limits
