#include "baker/encoding/file_writer.hpp"

#include <algorithm>

#include "formats/hashing/hash.hpp"

namespace worldbake::baker {

using detail::BlobRecord;

void FileWriter::add_blob(const Blob& blob, BlobRecord& record) {
  record = blob.record;
  record.offset = data_.size();
  blobs_.push_back(&record);
  data_ += blob.stored;
}

void FileWriter::share_blob(BlobRecord& record) {
  record = *blobs_.back();
  blobs_.push_back(&record);
}

void FileWriter::add_names(std::vector<std::string_view> names, Compressor& compressor) {
  std::ranges::sort(names);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  std::string text;
  for (const std::string_view name : names) {
    text.append(name).push_back('\0');
  }
  add_blob(compressor.compress(detail::bytes_of(text)), names_);
  add_section(detail::Tag::names, std::span(&names_, 1));
}

OutputFile FileWriter::finish() {
  add_section(detail::Tag::data, data_);
  std::vector<detail::SectionRecord> table;
  std::uint64_t size =
      sizeof(detail::FileHeader) + sections_.size() * sizeof(detail::SectionRecord);
  for (const auto& [tag, content] : sections_) {
    table.push_back({tag, 0, detail::align_up(size, detail::section_alignment), content.size()});
    size = table.back().offset + content.size();
  }
  detail::FileHeader header{kind_,
                            detail::format_version,
                            0,
                            size,
                            static_cast<std::uint32_t>(table.back().offset),
                            static_cast<std::uint32_t>(table.size())};
  for (BlobRecord* blob : blobs_) {
    blob->offset += header.head_size;
  }

  std::string text(size, '\0');
  const std::span bytes = std::as_writable_bytes(std::span(text));
  detail::store(bytes.data(), header);
  std::ranges::copy(std::as_bytes(std::span(table)), bytes.data() + sizeof(header));
  for (std::size_t index = 0; index < table.size(); ++index) {
    std::ranges::copy(sections_[index].bytes, bytes.data() + table[index].offset);
  }
  header.head_checksum =
      detail::hash(bytes.first(header.head_size).subspan(detail::checksummed_from));
  detail::store(bytes.data(), header);
  return {{kind_, detail::hash(bytes)}, header, std::move(text)};
}

}  // namespace worldbake::baker
