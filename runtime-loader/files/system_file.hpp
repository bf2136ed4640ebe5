#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/files.hpp"

// The loader's only calls to the file system. C's and C++'s own file streams would use the heap.
namespace worldbake::detail {

inline constexpr std::size_t longest_file_name = 255;
inline constexpr std::size_t system_path_bytes = FolderFiles::longest_path + longest_file_name + 2;

#if defined(_WIN32)
inline constexpr char path_separator = '\\';
#else
inline constexpr char path_separator = '/';
#endif

/// Opens a file for reading. The path is UTF-8, and fits in `system_path_bytes`.
Code open_system_file(const char* path, std::intptr_t& file);

/// Fills all of `target`. Several threads may read one file at once.
Code read_system_file(std::intptr_t file, std::uint64_t offset, std::span<std::byte> target);

void close_system_file(std::intptr_t file);

}  // namespace worldbake::detail
