#include "runtime-loader/overlays/support/head_writer.hpp"

#include "formats/hashing/hash.hpp"

namespace worldbake::detail {

std::span<std::byte> write_head(FileKind kind, std::initializer_list<HeadSection> sections,
                                std::uint64_t data_size, MergeMemory& memory, Life life) {
  const std::size_t count = sections.size() + 1;
  std::uint64_t used = sizeof(FileHeader) + count * sizeof(SectionRecord);
  std::uint64_t size = used;
  for (const HeadSection& section : sections) {
    size += align_up(section.bytes.size(), section_alignment);
  }
  std::span<std::byte> head;
  if (!memory.make(head, size, life)) {
    return {};
  }
  store(head.data(), FileHeader{kind, format_version, 0, merged_data_offset + data_size,
                                count_of(head), static_cast<std::uint32_t>(count)});
  std::byte* record = head.data() + sizeof(FileHeader);
  for (const HeadSection& section : sections) {
    store(record, SectionRecord{section.tag, 0, used, section.bytes.size()});
    std::ranges::copy(section.bytes, head.data() + used);
    record += sizeof(SectionRecord);
    used += align_up(section.bytes.size(), section_alignment);
  }
  store(record, SectionRecord{Tag::data, 0, merged_data_offset, data_size});
  return head;
}

Head seal_head(std::span<std::byte> bytes) {
  store(bytes.data() + offsetof(FileHeader, head_checksum), hash(bytes.subspan(checksummed_from)));
  return *Head::open(bytes);
}

}  // namespace worldbake::detail
