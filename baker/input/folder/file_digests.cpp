#include "baker/input/folder/file_digests.hpp"

#include "baker/base/system/files.hpp"

namespace worldbake::baker {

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
  const std::optional<Digest> digest = digest_of_file(path);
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
