#include "runtime-loader/decoding/decoder.hpp"

// This exposes the zstd function that builds a context in memory of our own.
#define ZSTD_STATIC_LINKING_ONLY
#include <algorithm>

#include <zstd.h>

#include "formats/file/byte_stream.hpp"
#include "formats/file/frame_filter.hpp"
#include "formats/file/memory_plan.hpp"
#include "formats/hashing/hash.hpp"
#include "formats/page/packed_page.hpp"

namespace worldbake::detail {
namespace {

/// Reads a blob's stored bytes to the start of `target`, and checks them.
Code read_whole(const BakedFile& file, const BlobRecord& blob, std::span<std::byte> target) {
  if (blob.stored_size > target.size()) {
    return Code::damaged;
  }
  const std::span stored = target.first(blob.stored_size);
  const Code code = file.read(blob.offset, stored);
  return code == Code::ok && hash(stored) != blob.checksum ? Code::damaged : code;
}

/// Reads a blob's stored bytes piece by piece, and checks them at the end.
class PieceReader {
 public:
  PieceReader(const BakedFile& file, const BlobRecord& blob) : file_(file), blob_(blob) {}

  bool has_more() const { return code_ == Code::ok && done_ < blob_.stored_size; }

  bool read(std::span<std::byte> piece) {
    const bool fits = piece.size() <= blob_.stored_size - done_;
    code_ = fits ? file_.read(blob_.offset + done_, piece) : Code::damaged;
    if (code_ == Code::ok) {
      hasher_.add(piece);
      done_ += piece.size();
    }
    return code_ == Code::ok;
  }

  Code finish(bool is_complete) const {
    const bool is_valid = is_complete && hasher_.result() == blob_.checksum;
    return code_ == Code::ok && !is_valid ? Code::damaged : code_;
  }

 private:
  Hasher hasher_;
  const BakedFile& file_;
  const BlobRecord& blob_;
  std::size_t done_ = 0;
  Code code_ = Code::ok;
};

/// zstd would hand a frame in one of its legacy formats to code that allocates.
bool is_current_frame(Bytes frame) {
  return frame.size() >= 4 && load<std::uint32_t>(frame.data()) == ZSTD_MAGICNUMBER;
}

/// Decompresses frames that lie end to end into the start of `target`, and advances `target` past
/// the output.
bool decompress(ZSTD_DCtx* context, Bytes frames, std::span<std::byte>& target) {
  while (is_current_frame(frames)) {
    const std::size_t size = ZSTD_findFrameCompressedSize(frames.data(), frames.size());
    if (ZSTD_isError(size) != 0) {
      return false;
    }
    const std::size_t made =
        ZSTD_decompressDCtx(context, target.data(), target.size(), frames.data(), size);
    if (ZSTD_isError(made) != 0) {
      return false;
    }
    frames = frames.subspan(size);
    target = target.subspan(made);
  }
  return frames.empty();
}

struct Frame {
  Bytes bytes;
  FrameFilter filter;
};

Frame take_frame(ByteReader& reader) {
  const auto word = reader.plain<std::uint32_t>();
  return {reader.bytes(word % (1U << frame_filter_shift)),
          static_cast<FrameFilter>(word >> frame_filter_shift)};
}

/// As `decompress`, for one frame of a resource. The frame may lie in `scratch`.
bool restore(ZSTD_DCtx* context, Frame frame, std::span<std::byte>& target,
             std::span<std::byte> scratch) {
  const std::span before = target;
  return decompress(context, frame.bytes, target) &&
         undo_filter(frame.filter, before.first(before.size() - target.size()), scratch);
}

}  // namespace

bool Decoder::set_up(Stack& stack, std::uint64_t scratch_size, std::size_t type_count) {
  std::byte* context_memory = stack.allocate(plan::zstd_context_bytes);
  std::byte* scratch = stack.allocate(scratch_size);
  if (context_memory == nullptr || scratch == nullptr ||
      !stack.allocate_array<sizeof(std::uint32_t)>(type_count, run_of_type_)) {
    return false;
  }
  scratch_ = {scratch, static_cast<std::size_t>(scratch_size)};
  context_ = ZSTD_initStaticDCtx(context_memory, plan::zstd_context_bytes);
  return context_ != nullptr;
}

Status Decoder::decode(const BakedFile& file, const BlobRecord& blob, std::byte* target,
                       const std::atomic<bool>* is_cancelled) {
  const std::span memory(target, blob.memory_size);
  Code code = Code::damaged;
  if (blob.encoding == Encoding::stored && blob.stored_size == blob.memory_size) {
    code = read_whole(file, blob, memory);
  } else if (blob.encoding == Encoding::in_place && blob.stored_size <= blob.memory_size) {
    code = decode_in_place(file, blob, memory, is_cancelled);
  } else if (blob.encoding == Encoding::frames) {
    code = decode_frames(file, blob, memory, is_cancelled);
  } else if (blob.encoding == Encoding::packed || blob.encoding == Encoding::shared) {
    Recipe unused;
    code = decode_packed(file, blob, memory, unused);
  }
  return code == Code::loading ? Status(code) : file.explain(code);
}

Status Decoder::decode_page(const BakedFile& file, const BlobRecord& blob, const SchemaView& schema,
                            std::byte* target) {
  if (Status status =
          blob.encoding == Encoding::shared
              ? file.explain(decode_shared(file, blob, schema, {target, blob.memory_size}))
              : decode(file, blob, target);
      !status) {
    return status;
  }
  const bool is_valid = bind_and_check({target, blob.memory_size}, schema, run_of_type_);
  return file.status(is_valid ? Code::ok : Code::damaged);
}

bool Decoder::decode_frame(Bytes stored, std::span<std::byte> target) {
  ByteReader reader(stored);
  return restore(context_, take_frame(reader), target, scratch_) && target.empty();
}

Bytes Decoder::decompress_into(Bytes frames, std::span<std::byte> room) {
  std::span rest = room;
  return decompress(context_, frames, rest) ? room.first(room.size() - rest.size()) : Bytes();
}

// The stored bytes lie at the end of the target, and the output catches up with them. Once it has,
// the rest of the bytes are where they belong.
Code Decoder::decode_in_place(const BakedFile& file, const BlobRecord& blob,
                              std::span<std::byte> target, const std::atomic<bool>* is_cancelled) {
  if (const Code code = read_whole(file, blob, target.last(blob.stored_size)); code != Code::ok) {
    return code;
  }
  for (ByteReader reader(target.last(blob.stored_size)); reader.rest().size() != target.size();) {
    if (is_cancelled != nullptr && *is_cancelled) {
      return Code::loading;
    }
    const auto [frame, filter] = take_frame(reader);
    if (frame.empty() || frame.size() > scratch_.size()) {
      return Code::damaged;
    }
    std::copy_n(frame.data(), frame.size(), scratch_.data());
    std::span room = target.first(target.size() - reader.rest().size());
    if (!restore(context_, {scratch_.first(frame.size()), filter}, room, scratch_)) {
      return Code::damaged;
    }
    target = target.last(room.size() + reader.rest().size());
  }
  return Code::ok;
}

Code Decoder::decode_frames(const BakedFile& file, const BlobRecord& blob,
                            std::span<std::byte> target, const std::atomic<bool>* is_cancelled) {
  PieceReader reader(file, blob);
  while (reader.has_more()) {
    if (is_cancelled != nullptr && *is_cancelled) {
      return Code::loading;
    }
    std::uint32_t size = 0;
    if (!reader.read(std::as_writable_bytes(std::span(&size, 1))) || size > scratch_.size() ||
        !reader.read(scratch_.first(size)) || !decompress(context_, scratch_.first(size), target)) {
      return reader.finish(false);
    }
  }
  return reader.finish(target.empty());
}

// The page's own memory holds its compressed bytes on the way, so one scratch buffer is enough.
Code Decoder::decode_packed(const BakedFile& file, const BlobRecord& blob,
                            std::span<std::byte> target, Recipe& recipe) {
  if (const Code code = read_whole(file, blob, target); code != Code::ok) {
    return code;
  }
  if (blob.scratch_size > scratch_.size() || blob.scratch_size < plane_overrun) {
    return Code::damaged;
  }
  const std::span packed = scratch_.first(blob.scratch_size - plane_overrun);
  std::span unfilled = packed;
  if (!decompress(context_, target.first(blob.stored_size), unfilled) || !unfilled.empty()) {
    return Code::damaged;
  }
  ByteReader reader(packed);
  if (blob.encoding == Encoding::shared) {
    recipe = Recipe::read(reader);
    target = target.first(recipe.header.own_size <= target.size() ? recipe.header.own_size : 0);
  }
  return unpack_page(reader.rest(), target, recipe.id_column()) ? Code::ok : Code::damaged;
}

// The start of the scratch buffer holds first the packed bytes, and then the own part while the
// page is made from it. The assembler works in the rest.
Code Decoder::decode_shared(const BakedFile& file, const BlobRecord& blob, const SchemaView& schema,
                            std::span<std::byte> target) {
  const std::uint64_t start = room_before_assembly(blob);
  if (start + assembly_bytes(schema.shared) > scratch_.size()) {
    return Code::damaged;
  }
  Recipe recipe;
  if (const Code code = decode_packed(file, blob, target, recipe); code != Code::ok) {
    return code;
  }
  PageAssembler assembler(schema, scratch_.data() + start);
  if (!assembler.choose(recipe)) {
    return Code::damaged;
  }
  std::copy_n(target.data(), recipe.header.own_size, scratch_.data());
  const auto& own = *reinterpret_cast<const PageHeader*>(scratch_.data());
  return assembler.assemble(own, target) ? Code::ok : Code::damaged;
}

}  // namespace worldbake::detail
