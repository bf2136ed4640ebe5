#include "runtime-loader/decoding/fragment_reader.hpp"

#include <algorithm>

#include "formats/file/level_records.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::detail {

Status FragmentReader::read_root() {
  const Result<FileHeader> header = file_.read_checked_header();
  if (!header || header->head_size > root_bytes_.size()) {
    return header ? damaged() : header.status();
  }
  const Result<Head> root =
      file_.read_head(std::span(root_bytes_).first(header->head_size), header->head_checksum);
  if (!root) {
    return root.status();
  }
  root_ = *root;
  if (whole_start().size() < sizeof(FileHeader)) {
    return damaged();
  }
  const FileHeader whole = whole_header();
  const bool is_sound =
      whole.kind == header->kind && whole.version == header->version && whole.is_plausible() &&
      whole_start().size() == sizeof(whole) + whole.section_count * sizeof(SectionRecord) &&
      strands().size() <= most_strands &&
      std::ranges::all_of(strands(), [&](const StrandRecord& each) { return is_valid(each); });
  return is_sound ? Status() : damaged();
}

bool FragmentReader::is_valid(const StrandRecord& strand) const {
  return strand.bytes.first >= whole_start().size() &&
         strand.bytes.fits(whole_header().head_size) &&
         strand.bytes.first % section_alignment == 0 && strand.stride != 0 &&
         strand.bytes.count % strand.stride == 0 &&
         (strand.has_units == 0 || strand.stride == sizeof(ChunkRecord)) &&
         (strand.needs_sort == 0 || strand.stride == sizeof(ResourceRecord));
}

Result<Bytes> FragmentReader::read_body(const FragmentRecord& fragment) {
  if (fragment.size <= sizeof(FragmentHeader) || fragment.size > stored_.size() ||
      fragment.height > most_fragment_height) {
    return damaged();
  }
  const BakedFile file = file_.sibling({FileKind::fragment, fragment.file});
  const std::span stored = std::span(stored_).first(fragment.size);
  if (const Code code = file.read(0, stored); code != Code::ok) {
    return file.status(code);
  }
  const auto header = load<FragmentHeader>(stored.data());
  if (header.kind != FileKind::fragment) {
    return file.status(Code::not_baked_data);
  }
  if (header.version > format_version) {
    return file.status(Code::newer_format);
  }
  if (hash(stored) != fragment.file) {
    return file.status(Code::damaged);
  }
  return Bytes(stored.subspan(sizeof(header)));
}

Result<std::span<const FragmentRecord>> FragmentReader::read_branches(
    const FragmentRecord& fragment, Branches& branches) {
  const Result<Bytes> body = read_body(fragment);
  if (!body) {
    return body.status();
  }
  if (body->size() > sizeof(branches) || body->size() % sizeof(FragmentRecord) != 0) {
    return damaged();
  }
  std::ranges::copy(*body, std::as_writable_bytes(std::span(branches)).data());
  const std::span<const FragmentRecord> found(branches.data(),
                                              body->size() / sizeof(FragmentRecord));
  const auto is_lower = [&](const FragmentRecord& each) { return each.height < fragment.height; };
  if (!std::ranges::all_of(found, is_lower)) {
    return damaged();
  }
  return found;
}

Result<Bytes> FragmentReader::read_slices(const FragmentRecord& fragment) {
  const Result<Bytes> body = read_body(fragment);
  if (!body) {
    return body;
  }
  const Bytes slices = decoder_.decompress_into(*body, slices_);
  return slices.empty() ? Result<Bytes>(damaged()) : slices;
}

}  // namespace worldbake::detail
