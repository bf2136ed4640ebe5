#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "baker/base/support/frame_plan.hpp"
#include "baker/encoding/pages/page_packer.hpp"
#include "formats/file/blob_record.hpp"
#include "formats/file/level_records.hpp"
#include "worldbake/detail/bytes.hpp"

struct ZSTD_CCtx_s;

namespace worldbake::baker {

/// Bytes as they are stored in a file, with their record. The record's offset is set when the blob
/// is added to a file.
struct Blob {
  detail::BlobRecord record;
  std::string stored;
};

/// Compresses blobs so that decoding one takes at most `page_size` bytes of working memory. A blob
/// that does not shrink is stored as it is. Only one thread at a time may use a compressor.
class Compressor {
 public:
  Compressor(int level, std::uint32_t page_size);

  /// Plans the piece that starts at `start`, and that should end by `limit`.
  using PieceCutter = std::function<FramePlan(std::size_t start, std::size_t limit)>;

  /// Compresses bytes a piece at a time. If `pieces` is given, it gets a record for each piece.
  Blob compress(detail::Bytes bytes, const PieceCutter& plan_piece = {},
                std::vector<detail::PieceRecord>* pieces = nullptr);

  /// Makes a blob of the bytes as they are.
  static Blob store(detail::Bytes bytes);

  Blob compress_page(const WrittenPage& written);

  /// One bare zstd frame.
  std::string frame(detail::Bytes bytes) { return frame(bytes, level_); }

 private:
  std::string frame(detail::Bytes bytes, int level);
  std::string filtered_frame(detail::Bytes bytes, detail::FrameFilter& filter);

  int level_;
  std::uint32_t page_size_;
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

}  // namespace worldbake::baker
