#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "formats/file/blob_record.hpp"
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

  Blob compress(detail::Bytes bytes);
  Blob compress_page(detail::Bytes page);

 private:
  std::string frame(detail::Bytes bytes, int level);

  int level_;
  std::uint32_t page_size_;
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
};

}  // namespace worldbake::baker
