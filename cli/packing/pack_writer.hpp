#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "formats/file/pack_records.hpp"

namespace worldbake::cli {

/// A file that is to go into a pack.
struct PackedFile {
  std::uint64_t hash = 0;
  std::uint64_t size = 0;
  std::string path;  ///< Where it is, for a message.
  std::function<void(std::uint64_t offset, std::span<std::byte> target)> read;
};

struct PackContents {
  std::uint64_t bake = 0;
  std::uint64_t base = 0;         ///< This is zero for a whole pack.
  std::vector<PackedFile> files;  ///< In the order in which they are to lie.
};

/// Writes a pack a piece at a time, and gives its size. What is at `path` is replaced in one step,
/// once the new pack is on the disk. A `path` of `-` means standard output.
///
/// It throws a BadInput for a file whose bytes do not have its hash, and a system::Failure if it
/// cannot write.
std::uint64_t write_pack(const PackContents& contents, const std::string& path);

}  // namespace worldbake::cli
