#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>

#include "formats/file/container.hpp"
#include "runtime-loader/overlays/support/merge_memory.hpp"

namespace worldbake::detail {

/// Where the blobs of a merged file start. That is past any head, so a head can list its blobs
/// before its own size is known.
inline constexpr std::uint64_t merged_data_offset = std::uint64_t{1} << 32U;

struct HeadSection {
  Tag tag = Tag::data;
  Bytes bytes;
};

template <class Record>
HeadSection section_of(Tag tag, const Record& record) {
  return {tag, std::as_bytes(std::span(&record, 1))};
}

/// Lays out the head of a merged file, whose blobs take `data_size` bytes. The result is empty if
/// there is no room. Its tables can still be changed, until it is sealed.
std::span<std::byte> write_head(FileKind kind, std::initializer_list<HeadSection> sections,
                                std::uint64_t data_size, MergeMemory& memory, Life life);

/// Gives a head its checksum.
Head seal_head(std::span<std::byte> bytes);

}  // namespace worldbake::detail
