#include "baker/input/folder/file_digests.hpp"

#include <fstream>

namespace worldbake::baker {
namespace {

std::optional<Digest> read_digest(const std::string& path) {
  std::ifstream stream(path, std::ios::binary);
  Digester digester;
  char piece[64 * 1024];
  while (stream.read(piece, sizeof(piece)) || stream.gcount() > 0) {
    digester.add({piece, static_cast<std::size_t>(stream.gcount())});
  }
  return stream.eof() && !stream.bad() ? std::optional(digester.result()) : std::nullopt;
}

}  // namespace

std::optional<Digest> FileDigests::of(const std::string& path, std::uint64_t most_bytes) {
  const std::optional<system::FileStamp> stamp = system::stamp_of(path);
  if (!stamp || stamp->size > most_bytes) {
    return std::nullopt;
  }
  {
    const std::scoped_lock lock(mutex_);
    for (const Table* table : {&known_, &earlier_}) {
      if (const auto found = table->find(path);
          found != table->end() && found->second.first == *stamp) {
        return (known_[path] = found->second).second;
      }
    }
  }
  const std::optional<Digest> digest = read_digest(path);
  if (digest) {
    note(path, stamp, *digest);
  }
  return digest;
}

void FileDigests::note(const std::string& path, const std::optional<system::FileStamp>& stamp,
                       Digest digest) {
  if (stamp && stamp->is_settled != 0) {
    const std::scoped_lock lock(mutex_);
    known_[path] = {*stamp, digest};
    has_learnt_ = true;
  }
}

FileDigests::Table FileDigests::table() const {
  const std::scoped_lock lock(mutex_);
  return known_;
}

bool FileDigests::has_learnt() const {
  const std::scoped_lock lock(mutex_);
  return has_learnt_;
}

}  // namespace worldbake::baker
