#include "baker/encoding/compressor.hpp"

#include <algorithm>
#include <new>

#include <zstd.h>

#include "formats/hashing/hash.hpp"

namespace worldbake::baker {
namespace {

using detail::Bytes;

/// A page's incompressible bytes get a zstd frame of their own only if there are this many. Fewer
/// do not repay the second frame's header and tables.
constexpr std::size_t least_in_own_frame = 2048;

/// This zstd level uses no Huffman codes. They slow a load down however few bytes they save.
constexpr int quick_level = -1;

/// A place between two frames of a blob.
struct Cut {
  std::size_t stored_end = 0;
  std::size_t memory_end = 0;
  std::size_t scratch_size = 0;  ///< The working memory that the frames before this place take.

  std::int64_t saving() const { return static_cast<std::int64_t>(memory_end - stored_end); }
};

/// The pieces after `last_frame` are stored as they are. Even an empty blob has one piece.
std::vector<detail::PieceRecord> list_pieces(std::span<const Cut> cuts, const Cut& last_frame,
                                             std::string_view stored) {
  std::vector<detail::PieceRecord> pieces;
  std::size_t start = 0;
  for (const Cut& cut : cuts.subspan(cuts.size() > 1 ? 1 : 0)) {
    const std::size_t end = cut.memory_end <= last_frame.memory_end
                                ? cut.stored_end
                                : last_frame.stored_end + (cut.memory_end - last_frame.memory_end);
    pieces.push_back({detail::hash(stored.substr(start, end - start)),
                      static_cast<std::uint32_t>(end), static_cast<std::uint32_t>(cut.memory_end)});
    start = end;
  }
  return pieces;
}

Blob finish(Bytes original, detail::Encoding encoding, std::string stored,
            std::size_t scratch_size) {
  if (stored.size() >= original.size()) {
    encoding = detail::Encoding::stored;
    stored = detail::text_of(original);
    scratch_size = 0;
  }
  return {{0, detail::hash(stored), static_cast<std::uint32_t>(stored.size()),
           static_cast<std::uint32_t>(original.size()), encoding,
           static_cast<std::uint32_t>(scratch_size)},
          std::move(stored)};
}

}  // namespace

Compressor::Compressor(int level, std::uint32_t page_size)
    : level_(level), page_size_(page_size), context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (context_ == nullptr) {
    throw std::bad_alloc();
  }
}

Blob Compressor::store(Bytes bytes) {
  return finish(bytes, detail::Encoding::stored, std::string(detail::text_of(bytes)), 0);
}

Blob Compressor::compress(Bytes bytes, const PieceCutter& plan_piece,
                          std::vector<detail::PieceRecord>* pieces) {
  // A frame takes little enough input that it fits in a page's worth of memory even if compression
  // makes it larger.
  const std::size_t most_growth = page_size_ / 128 + 128;  // This is above ZSTD_compressBound's.
  const std::size_t most_in_frame = page_size_ - most_growth;
  std::string stored;
  std::vector<Cut> cuts(1);
  while (cuts.back().memory_end < bytes.size()) {
    const Cut last = cuts.back();
    const std::size_t limit = std::min(last.memory_end + most_in_frame, bytes.size());
    auto [end, filter] = plan_piece ? plan_piece(last.memory_end, limit) : FramePlan{limit};
    const std::string piece = filtered_frame(bytes.first(end).subspan(last.memory_end), filter);
    const auto word = static_cast<std::uint32_t>(piece.size()) | static_cast<std::uint32_t>(filter)
                                                                     << detail::frame_filter_shift;
    stored += detail::text_of(std::as_bytes(std::span(&word, 1)));
    stored += piece;
    const std::size_t for_filter = filter != detail::FrameFilter::none ? end - last.memory_end : 0;
    cuts.push_back({stored.size(), end, std::max({last.scratch_size, piece.size(), for_filter})});
  }

  // The frames stop at the first cut that saves the most. Decoding in place relies on that.
  const Cut best = *std::ranges::max_element(cuts, {}, &Cut::saving);
  stored.resize(best.stored_end);
  stored += detail::text_of(bytes.subspan(best.memory_end));
  if (pieces != nullptr) {
    *pieces = list_pieces(cuts, best, stored);
  }
  return finish(bytes, detail::Encoding::in_place, std::move(stored), best.scratch_size);
}

Blob Compressor::compress_page(const WrittenPage& written) {
  const Bytes page = written.whole;
  if (page.size() > page_size_) {
    return compress(page);
  }
  const auto [bytes, tail_start] = pack_page(written);
  const Bytes packed = detail::bytes_of(bytes);
  const std::size_t scratch_size = packed.size() + detail::plane_overrun;
  if (scratch_size > page_size_) {
    return compress(page);
  }
  const Bytes noise = packed.subspan(tail_start);
  std::string stored =
      noise.size() < least_in_own_frame
          ? frame(packed, level_)
          : frame(packed.first(tail_start), level_) + frame(noise, std::min(level_, quick_level));
  return finish(page, written.recipe.empty() ? detail::Encoding::packed : detail::Encoding::shared,
                std::move(stored), scratch_size);
}

/// Drops a filter for vertices that saves little. A mesh with hard edges repeats whole vertices,
/// and zstd does better with those as they are.
std::string Compressor::filtered_frame(Bytes bytes, detail::FrameFilter& filter) {
  if (filter == detail::FrameFilter::none) {
    return frame(bytes);
  }
  std::vector<std::byte> filtered(bytes.begin(), bytes.end());
  std::vector<std::byte> scratch(bytes.size());
  detail::apply_filter(filter, filtered, scratch);
  std::string with_filter = frame(filtered);
  if (detail::is_for_vertices(filter)) {
    if (std::string plain = frame(bytes); plain.size() - plain.size() / 8 <= with_filter.size()) {
      filter = detail::FrameFilter::none;
      return plain;
    }
  }
  return with_filter;
}

std::string Compressor::frame(Bytes bytes, int level) {
  std::string stored(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compressCCtx(context_.get(), stored.data(), stored.size(),
                                             bytes.data(), bytes.size(), level);
  if (ZSTD_isError(size) != 0) {
    // The buffer has room for the worst case, so only a lack of memory can make zstd fail.
    throw std::bad_alloc();
  }
  return stored.substr(0, size);
}

}  // namespace worldbake::baker
