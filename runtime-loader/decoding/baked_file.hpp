#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/container.hpp"
#include "formats/file/file_name.hpp"
#include "worldbake/files.hpp"
#include "worldbake/result.hpp"

namespace worldbake::detail {

/// One file among `Files`. A failure to read it names the file.
class BakedFile {
 public:
  BakedFile(Files& files, FileName name) : files_(&files), name_(name) {}

  const FileName& name() const { return name_; }
  BakedFile sibling(FileName name) const { return {*files_, name}; }
  Status status(Code code) const { return Status(code, name_.view()); }

  Code read(std::uint64_t offset, std::span<std::byte> target) const {
    return files_->read(name_.view(), offset, target);
  }

  template <class Record>
  Code read_record(std::uint64_t offset, Record& record) const {
    return read(offset, std::as_writable_bytes(std::span(&record, 1)));
  }

  /// Reads the header, and checks its magic number, its version and the head's checksum. This takes
  /// no memory, so a damaged size is never trusted.
  Result<FileHeader> read_checked_header() const;

  /// Reads a head whose size and checksum are known into `target`, aligned to eight bytes. This is
  /// the head as it is stored; whole_head.hpp reads one that may be cut.
  Result<Head> read_head(std::span<std::byte> target, std::uint64_t checksum) const;

  /// The status for a failure, made more exact if the file's header shows the cause.
  Status explain(Code code) const;

 private:
  Code check(const FileHeader& header) const;

  Files* files_;
  FileName name_;
};

}  // namespace worldbake::detail
