#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/blob_record.hpp"
#include "formats/page/page_assembly.hpp"
#include "runtime-loader/decoding/baked_file.hpp"
#include "runtime-loader/memory/stack.hpp"
#include "worldbake/detail/schema_records.hpp"

struct ZSTD_DCtx_s;

namespace worldbake::detail {

/// Reads, checksums and decompresses blobs, in working memory of its own. Only one thread at a time
/// may use a decoder.
class Decoder {
 public:
  /// Takes the decoder's memory from the low end of `stack`, and returns false if there is too
  /// little.
  [[nodiscard]] bool set_up(Stack& stack, std::uint64_t scratch_size, std::size_t type_count);

  /// The working memory, which is free for other uses between blobs.
  std::span<std::byte> scratch() const { return scratch_; }

  /// Fills `target`, which has `blob.memory_size` bytes and is aligned for a page. A long blob
  /// stops part way, with `Code::loading`, once `is_cancelled`. Of a page that takes shared values,
  /// this gives only the own part.
  Status decode(const BakedFile& file, const BlobRecord& blob, std::byte* target,
                const std::atomic<bool>* is_cancelled = nullptr);

  /// Decodes a page, and then checks it against the schema so that any read of it is safe.
  Status decode_page(const BakedFile& file, const BlobRecord& blob, const SchemaView& schema,
                     std::byte* target);

  /// Decompresses one frame, with the size before it, which has to fill `target` exactly.
  [[nodiscard]] bool decode_frame(Bytes stored, std::span<std::byte> target);

  /// Decompresses bare frames into the start of `room`, and gives what they fill. That is empty if
  /// they are not valid or do not fit.
  Bytes decompress_into(Bytes frames, std::span<std::byte> room);

 private:
  Code decode_in_place(const BakedFile& file, const BlobRecord& blob, std::span<std::byte> target,
                       const std::atomic<bool>* is_cancelled);
  Code decode_frames(const BakedFile& file, const BlobRecord& blob, std::span<std::byte> target,
                     const std::atomic<bool>* is_cancelled);
  Code decode_packed(const BakedFile& file, const BlobRecord& blob, std::span<std::byte> target,
                     Recipe& recipe);
  Code decode_shared(const BakedFile& file, const BlobRecord& blob, const SchemaView& schema,
                     std::span<std::byte> target);

  ZSTD_DCtx_s* context_ = nullptr;
  std::span<std::byte> scratch_;
  std::span<std::uint32_t> run_of_type_;
};

/// Sets the type indices in a decoded page's tables, then checks every offset, count, enum and bool
/// in it. If this returns true, no read of the page can go astray.
///
/// Each array is checked once, however many offsets point into it, so the time is linear.
/// `run_of_type` is working memory with an element for each type, and may hold anything.
bool bind_and_check(std::span<std::byte> page, const SchemaView& schema,
                    std::span<std::uint32_t> run_of_type);

}  // namespace worldbake::detail
