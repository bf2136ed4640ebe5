#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/files.hpp"
#include "worldbake/status.hpp"

namespace worldbake {

/// Reads any range of a resource that is baked with `load: in_pieces`, straight from its file. For
/// a sound, it reads what `Sound::bytes` would be. Get one from `World::read_in_pieces`.
///
/// It is cheap to copy, and needs only the world's Files. So any thread may use it at any time, as
/// an audio thread has to.
class ResourceReader {
 public:
  std::uint64_t size() const { return size_; }

  /// Fills `target` with the bytes from `offset` on, and checks them. Fails with `out_of_range` if
  /// that would go past the end, or with the failure of the file. After a failure, `target` may
  /// hold anything.
  Status read(std::uint64_t offset, std::span<std::byte> target) const;

 private:
  friend class World;

  ResourceReader() = default;

  Files* files_ = nullptr;
  std::uint64_t file_ = 0;
  std::uint64_t file_offset_ = 0;
  std::uint64_t checksum_ = 0;
  std::uint32_t stored_size_ = 0;
  std::uint32_t start_ = 0;  ///< How many bytes of a cooked header come before the first byte.
  std::uint32_t size_ = 0;
};

}  // namespace worldbake
