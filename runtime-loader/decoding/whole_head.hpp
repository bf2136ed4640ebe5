#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/level_records.hpp"
#include "formats/file/memory_plan.hpp"
#include "runtime-loader/decoding/decoder.hpp"

// Reads the head of a manifest, a level or an objects file, whether it is stored whole or cut into
// fragments. What comes out is the same either way. Reading a cut head takes 30 KiB of stack.
namespace worldbake::detail {

/// The header of the whole head, with its size and its checksum. This takes no memory, and checks
/// the file's own bytes first, so a damaged size is never trusted.
Result<FileHeader> read_whole_header(const BakedFile& file);

/// Likewise, but with no checks, to see quickly whether a file has been replaced.
Code peek_at_whole_header(const BakedFile& file, FileHeader& header);

/// Whether the file of a head of this size is a root.
bool is_cut(const BakedFile& file, std::size_t head_size);

/// Reads a head whose size and checksum are known into all of `target`, aligned to eight bytes.
Result<Head> read_whole_head(const BakedFile& file, std::span<std::byte> target,
                             std::uint64_t checksum, Decoder& decoder);

inline constexpr std::size_t head_working_bytes = plan::zstd_context_bytes + 2 * page_alignment;

/// Likewise for a caller with no decoder. A cut head needs `head_working_bytes` of `working`, which
/// is used only during the call.
Result<Head> read_whole_head(const BakedFile& file, std::span<std::byte> target,
                             std::uint64_t checksum, std::span<std::byte> working);

/// Reads one chunk or prefab of a level that is cut, by its number among the level's units. Only
/// the record's `key`, `file_size` and counts are true.
Result<ChunkRecord> read_unit_of_cut_level(const BakedFile& file, std::uint64_t unit,
                                           Decoder& decoder);

}  // namespace worldbake::detail
