#include "formats/file/container.hpp"

#include "formats/hashing/hash.hpp"

namespace worldbake::detail {

bool FileHeader::is_plausible() const {
  return sizeof(FileHeader) + std::uint64_t{section_count} * sizeof(SectionRecord) <= head_size &&
         head_size <= file_size;
}

std::optional<Head> Head::open(Bytes bytes) {
  if (bytes.size() < sizeof(FileHeader)) {
    return std::nullopt;
  }
  const Head head(bytes);
  const FileHeader& header = head.header();
  if (!header.is_plausible() || header.head_size != bytes.size() ||
      header.head_checksum != hash(bytes.subspan(checksummed_from))) {
    return std::nullopt;
  }
  std::uint64_t used = sizeof(FileHeader) + head.sections().size_bytes();
  for (const SectionRecord& section : head.sections()) {
    const std::uint64_t end = section.tag == Tag::data ? header.file_size : header.head_size;
    if (section.offset < used || section.offset % section_alignment != 0 || section.offset > end ||
        section.size > end - section.offset) {
      return std::nullopt;
    }
    used = section.offset + section.size;
  }
  return head;
}

std::span<const SectionRecord> Head::sections() const {
  return {reinterpret_cast<const SectionRecord*>(bytes_.data() + sizeof(FileHeader)),
          header().section_count};
}

Bytes Head::section(Tag tag) const {
  for (const SectionRecord& section : sections()) {
    if (section.tag == tag && tag != Tag::data) {
      return bytes_.subspan(static_cast<std::size_t>(section.offset),
                            static_cast<std::size_t>(section.size));
    }
  }
  return {};
}

}  // namespace worldbake::detail
