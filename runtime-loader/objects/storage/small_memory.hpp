#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime-loader/objects/storage/pool.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// An allocator of size classes. Each page is a pool of one size while any of its blocks is in use,
/// and is afterwards free for any other size.
class SmallMemory {
 public:
  static constexpr std::size_t page_size = 4096;
  static constexpr std::array<std::uint32_t, 12> sizes{16,  32,  48,  64,  96,  128,
                                                       192, 256, 384, 512, 768, 1024};

  struct Page {
    Pool blocks;
    std::uint32_t used = 0;
    /// The next free page, or the next page of this size that has room.
    std::uint32_t next = no_index;
    std::uint32_t previous = no_index;
  };

  /// An index into `sizes`, or `no_index` if no size will do.
  static std::uint32_t size_class(std::size_t size, std::size_t alignment);

  /// `memory` must have `page_size` bytes for each of `pages`, which must be new.
  void set_up(std::byte* memory, std::span<Page> pages);

  /// Returns null if there is no room.
  void* allocate(std::uint32_t size_class);
  void free(void* block, std::uint32_t size_class);

  Usage usage() const { return {pages_.size() * page_size, used_ * page_size, peak_ * page_size}; }

 private:
  void link(std::uint32_t page, std::uint32_t& list);
  void unlink(std::uint32_t page, std::uint32_t& list);

  std::byte* memory_ = nullptr;
  std::span<Page> pages_;
  std::array<std::uint32_t, sizes.size()> with_room_{};
  std::uint32_t free_pages_ = no_index;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace worldbake::detail
