#include "formats/file/implied_hashes.hpp"

#include "formats/file/container.hpp"
#include "formats/hashing/hash.hpp"
#include "worldbake/detail/schema_records.hpp"

namespace worldbake::detail {
namespace {

/// As `Head::table`, for a head whose checksum does not hold yet.
template <class Record>
std::span<Record> table_in(std::span<std::byte> head, Tag tag) {
  const auto header = load<FileHeader>(head.data());
  for (std::size_t index = 0; index < header.section_count; ++index) {
    const auto section = load<SectionRecord>(&head[sizeof(header) + index * sizeof(SectionRecord)]);
    if (header.kind == FileKind::manifest && section.tag == tag && section.offset <= head.size() &&
        section.size <= head.size() - section.offset && section.offset % section_alignment == 0 &&
        section.offset >= sizeof(header) + header.section_count * sizeof(SectionRecord)) {
      return {reinterpret_cast<Record*>(head.data() + section.offset),
              static_cast<std::size_t>(section.size) / sizeof(Record)};
    }
  }
  return {};
}

void mix_names_into_types(std::span<std::byte> head) {
  const Bytes text = table_in<std::byte>(head, Tag::text);
  // Names do not overlap, and this keeps a hand-made file from taking quadratic time.
  std::size_t left = text.size();
  for (TypeRecord& type : table_in<TypeRecord>(head, Tag::types)) {
    if (type.name.fits(text.size()) && type.name.count <= left) {
      type.name_hash ^= hash(type.name.of(text));
      left -= type.name.count;
    }
  }
}

void mix_types_into_keys(std::span<std::byte> head) {
  const std::span types = table_in<TypeRecord>(head, Tag::types);
  for (TypeKey& key : table_in<TypeKey>(head, Tag::type_keys)) {
    key.name_hash ^= key.type < types.size() ? types[key.type].name_hash : 0;
  }
}

}  // namespace

void take_out_implied_hashes(std::span<std::byte> head) {
  mix_types_into_keys(head);
  mix_names_into_types(head);
}

void put_back_implied_hashes(std::span<std::byte> head) {
  mix_names_into_types(head);
  mix_types_into_keys(head);
}

}  // namespace worldbake::detail
