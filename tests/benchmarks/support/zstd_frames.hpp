#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <zstd.h>

#include "tests/benchmarks/support/benchmark_world.hpp"
#include "worldbake/detail/bytes.hpp"

namespace worldbake::test {

/// Compressed pieces, which are decompressed from where they lie into memory that is used again.
class ZstdFrames {
 public:
  /// Each of a peer's files, compressed whole at the level that worldbake uses.
  static ZstdFrames compressing(const FileContents& files);

  /// The frames of each page in a bake's chunk files.
  static ZstdFrames of_pages(const FileContents& baked);

  std::size_t size() const { return pieces_.size(); }
  std::size_t stored_bytes() const;

  /// The result is aligned to eight bytes, and lives until the next call.
  detail::Bytes decompress(std::size_t index);

  /// The same, after the check that worldbake makes: XXH3 of the stored bytes.
  detail::Bytes check_and_decompress(std::size_t index);

 private:
  struct Piece {
    std::string stored;
    std::uint64_t checksum;
  };

  void add(std::string stored, std::size_t memory_size);

  std::vector<Piece> pieces_;
  std::vector<std::byte> memory_;
  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

}  // namespace worldbake::test
