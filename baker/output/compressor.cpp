#include "baker/output/compressor.hpp"

#include <algorithm>
#include <new>
#include <vector>

#include <zstd.h>

#include "formats/hashing/hash.hpp"
#include "formats/page/page_arrays.hpp"

namespace worldbake::baker {
namespace {

using detail::Bytes;
using detail::Encoding;

Blob finish(Bytes original, Encoding encoding, std::string stored, std::size_t scratch_size) {
  if (stored.size() >= original.size()) {
    encoding = Encoding::stored;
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

Blob Compressor::compress(Bytes bytes) {
  // Little enough that a frame fits in a page's worth of memory even if it grows.
  const std::size_t most_in_frame = page_size_ - page_size_ / 128 - 128;
  std::string stored;
  std::uint32_t largest = 0;
  for (std::size_t done = 0; done < bytes.size(); done += most_in_frame) {
    const std::size_t start = stored.size();
    stored.resize(start + sizeof(std::uint32_t));
    const std::uint32_t size =
        append_frame(bytes.subspan(done, std::min(most_in_frame, bytes.size() - done)), stored);
    detail::store(reinterpret_cast<std::byte*>(&stored[start]), size);
    largest = std::max(largest, size);
  }
  return finish(bytes, Encoding::frames, std::move(stored), largest);
}

Blob Compressor::compress_page(Bytes page) {
  if (page.size() > page_size_) {
    return compress(page);
  }
  std::vector<std::byte> transposed(page.size());
  detail::transpose_page(page, transposed.data());
  std::string stored;
  append_frame(transposed, stored);
  return finish(page, Encoding::transposed, std::move(stored), page.size());
}

std::uint32_t Compressor::append_frame(Bytes bytes, std::string& stored) {
  const std::size_t start = stored.size();
  stored.resize(start + ZSTD_compressBound(bytes.size()));
  const std::size_t size = ZSTD_compressCCtx(context_.get(), &stored[start], stored.size() - start,
                                             bytes.data(), bytes.size(), level_);
  if (ZSTD_isError(size) != 0) {
    throw std::bad_alloc();  // With room for the worst case, nothing else can go wrong.
  }
  stored.resize(start + size);
  return static_cast<std::uint32_t>(size);
}

}  // namespace worldbake::baker
