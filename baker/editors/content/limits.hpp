#pragma once

#include <cstddef>
#include <cstdint>

// The limits that docs/editor-files.md states.
namespace worldbake::baker::limits {

inline constexpr std::uint64_t map_cells = std::uint64_t{1} << 26U;
inline constexpr std::size_t map_blocks = 65'536;
inline constexpr std::size_t class_nesting = 32;
inline constexpr std::size_t properties = 4096;
inline constexpr std::size_t property_name_bytes = 1024;
inline constexpr std::size_t filled_in_for_one = 65'536;
inline constexpr std::size_t filled_in_for_map = std::size_t{1} << 22U;

}  // namespace worldbake::baker::limits
