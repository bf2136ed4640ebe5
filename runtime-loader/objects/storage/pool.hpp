#pragma once

#include <cstddef>
#include <cstdint>

#include "worldbake/detail/bytes.hpp"

namespace worldbake::detail {

/// Equal blocks in memory that the caller owns. Blocks that have never been used are handed out in
/// order.
class Pool {
 public:
  Pool() = default;

  /// A block must be large enough to hold a pointer.
  Pool(std::byte* memory, std::size_t block_size, std::size_t count)
      : unused_(memory), end_(memory + block_size * count), block_size_(block_size) {}

  bool is_full() const { return free_ == nullptr && unused_ == end_; }

  /// Returns null if the pool is full.
  void* allocate() {
    std::byte* block = free_;
    if (block != nullptr) {
      free_ = load<std::byte*>(block);
      prefetch(free_);
    } else if (unused_ != end_) {
      block = unused_;
      unused_ += block_size_;
    }
    return block;
  }

  void free(void* block) {
    store(static_cast<std::byte*>(block), free_);
    free_ = static_cast<std::byte*>(block);
  }

 private:
  std::byte* free_ = nullptr;
  std::byte* unused_ = nullptr;
  std::byte* end_ = nullptr;
  std::size_t block_size_ = 0;
};

}  // namespace worldbake::detail
