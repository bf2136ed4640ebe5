#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "baker/encoding/compressor.hpp"
#include "formats/file/container.hpp"
#include "formats/file/file_name.hpp"

namespace worldbake::baker {

/// A whole baked file.
struct OutputFile {
  detail::FileName name;
  detail::FileHeader header;
  std::string bytes;
  std::vector<OutputFile> parts{};  ///< Other files that hold some of what this one stands for.
};

/// Assembles a baked file from tables. The tables stay the caller's, and must last until the file
/// is finished.
class FileWriter {
 public:
  struct Section {
    detail::Tag tag;
    detail::Bytes bytes;
  };

  explicit FileWriter(detail::FileKind kind) : kind_(kind) {}

  template <class Records>
  void add_section(detail::Tag tag, const Records& records) {
    sections_.push_back({tag, std::as_bytes(std::span(records))});
  }

  /// Adds a blob to the DATA section, and sets `record`. The record's offset is right only once the
  /// file is finished.
  void add_blob(const Blob& blob, detail::BlobRecord& record);

  /// Adds bytes to the DATA section, straight after the blob that was added last.
  void add_after_blob(std::string_view bytes) { data_ += bytes; }

  /// Makes `record` describe the blob that was added last.
  void share_blob(detail::BlobRecord& record);

  /// Adds the NAME section, from which tools learn what hashes stand for.
  void add_names(std::vector<std::string_view> names, Compressor& compressor);

  OutputFile finish();

 private:
  detail::FileKind kind_;
  std::vector<Section> sections_;
  std::vector<detail::BlobRecord*> blobs_;
  detail::BlobRecord names_;
  std::string data_;
};

}  // namespace worldbake::baker
