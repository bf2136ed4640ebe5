#include "tests/benchmarks/support/zstd_frames.hpp"

#include <algorithm>
#include <stdexcept>

#include "formats/file/blob_record.hpp"
#include "formats/file/container.hpp"
#include "formats/hashing/hash.hpp"

namespace worldbake::test {
namespace {

constexpr int zstd_level = 3;

std::size_t checked(std::size_t zstd_result) {
  if (ZSTD_isError(zstd_result) != 0) {
    throw std::runtime_error(ZSTD_getErrorName(zstd_result));
  }
  return zstd_result;
}

}  // namespace

ZstdFrames ZstdFrames::compressing(const FileContents& files) {
  ZstdFrames frames;
  for (const auto& [name, bytes] : files) {
    std::string stored(ZSTD_compressBound(bytes.size()), '\0');
    stored.resize(checked(
        ZSTD_compress(stored.data(), stored.size(), bytes.data(), bytes.size(), zstd_level)));
    frames.add(std::move(stored), bytes.size());
  }
  return frames;
}

ZstdFrames ZstdFrames::of_pages(const FileContents& baked) {
  ZstdFrames frames;
  for (const auto& [name, file] : baked) {
    if (!name.ends_with(".wbc")) {
      continue;
    }
    const detail::Bytes bytes = detail::bytes_of(file);
    const auto header = detail::load<detail::FileHeader>(bytes.data());
    const detail::Head head = detail::Head::open(bytes.first(header.head_size)).value();
    for (const detail::BlobRecord& page : head.table<detail::BlobRecord>(detail::Tag::pages)) {
      if (page.encoding == detail::Encoding::packed) {
        frames.add(file.substr(page.offset, page.stored_size), page.scratch_size);
      }
    }
  }
  return frames;
}

void ZstdFrames::add(std::string stored, std::size_t memory_size) {
  const std::uint64_t checksum = detail::hash(stored);
  pieces_.push_back({std::move(stored), checksum});
  memory_.resize(std::max(memory_.size(), memory_size));
}

std::size_t ZstdFrames::stored_bytes() const {
  std::size_t total = 0;
  for (const Piece& piece : pieces_) {
    total += piece.stored.size();
  }
  return total;
}

detail::Bytes ZstdFrames::decompress(std::size_t index) {
  const std::string& stored = pieces_[index].stored;
  return {memory_.data(),
          checked(ZSTD_decompressDCtx(context_.get(), memory_.data(), memory_.size(), stored.data(),
                                      stored.size()))};
}

detail::Bytes ZstdFrames::check_and_decompress(std::size_t index) {
  if (detail::hash(pieces_[index].stored) != pieces_[index].checksum) {
    throw std::runtime_error("a checksum is wrong");
  }
  return decompress(index);
}

}  // namespace worldbake::test
