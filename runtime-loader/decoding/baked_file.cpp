#include "runtime-loader/decoding/baked_file.hpp"

#include <algorithm>
#include <optional>

#include "formats/hashing/hash.hpp"

namespace worldbake::detail {

Code BakedFile::check(const FileHeader& header) const {
  if (header.kind != name_.kind()) {
    return Code::not_baked_data;
  }
  if (header.version > format_version) {
    return Code::newer_format;
  }
  return header.version >= oldest_format_version && header.is_plausible() ? Code::ok
                                                                          : Code::damaged;
}

Result<FileHeader> BakedFile::read_checked_header() const {
  FileHeader header;
  Code code = read_record(0, header);
  if (code == Code::ok) {
    code = check(header);
  }
  Hasher hasher;
  std::byte buffer[4096];
  for (std::size_t done = checksummed_from; code == Code::ok && done < header.head_size;) {
    const std::span piece(buffer, std::min<std::size_t>(sizeof(buffer), header.head_size - done));
    code = read(done, piece);
    hasher.add(code == Code::ok ? piece : Bytes());
    done += piece.size();
  }
  if (code == Code::ok && hasher.result() != header.head_checksum) {
    code = Code::damaged;
  }
  if (code != Code::ok) {
    return status(code);
  }
  return header;
}

Result<Head> BakedFile::read_head(std::span<std::byte> target, std::uint64_t checksum) const {
  if (read(0, target) == Code::ok) {
    const std::optional<Head> head = Head::open(target);
    if (head && check(head->header()) == Code::ok && head->header().head_checksum == checksum) {
      return *head;
    }
  }
  const Result<FileHeader> header = read_checked_header();
  if (!header) {
    return header.status();
  }
  return status(header->head_checksum != checksum ? Code::wrong_bake : Code::damaged);
}

Status BakedFile::explain(Code code) const {
  FileHeader header;
  if (code != Code::ok && read_record(0, header) == Code::ok && check(header) != Code::ok) {
    code = check(header);
  }
  return status(code);
}

}  // namespace worldbake::detail
