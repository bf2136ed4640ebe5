#include "runtime-loader/objects/storage/small_memory.hpp"

#include <algorithm>

namespace worldbake::detail {

std::uint32_t SmallMemory::size_class(std::size_t size, std::size_t alignment) {
  for (std::uint32_t index = 0; index < sizes.size(); ++index) {
    if (sizes[index] >= size && sizes[index] % alignment == 0) {
      return index;
    }
  }
  return no_index;
}

void SmallMemory::set_up(std::byte* memory, std::span<Page> pages) {
  memory_ = memory;
  pages_ = pages;
  with_room_.fill(no_index);
  for (auto page = static_cast<std::uint32_t>(pages.size()); page > 0; --page) {
    link(page - 1, free_pages_);
  }
}

void SmallMemory::link(std::uint32_t page, std::uint32_t& list) {
  pages_[page].previous = no_index;
  pages_[page].next = list;
  if (list != no_index) {
    pages_[list].previous = page;
  }
  list = page;
}

void SmallMemory::unlink(std::uint32_t page, std::uint32_t& list) {
  const Page& gone = pages_[page];
  (gone.previous != no_index ? pages_[gone.previous].next : list) = gone.next;
  if (gone.next != no_index) {
    pages_[gone.next].previous = gone.previous;
  }
}

void* SmallMemory::allocate(std::uint32_t size_class) {
  std::uint32_t& list = with_room_[size_class];
  if (list == no_index) {
    const std::uint32_t fresh = free_pages_;
    if (fresh == no_index) {
      return nullptr;
    }
    unlink(fresh, free_pages_);
    link(fresh, list);
    const std::size_t size = sizes[size_class];
    pages_[fresh].blocks = Pool(memory_ + fresh * page_size, size, page_size / size);
    peak_ = std::max(peak_, ++used_);
  }
  Page& page = pages_[list];
  void* block = page.blocks.allocate();
  ++page.used;
  if (page.blocks.is_full()) {
    unlink(list, list);
  }
  return block;
}

void SmallMemory::free(void* block, std::uint32_t size_class) {
  const auto distance = static_cast<std::size_t>(static_cast<std::byte*>(block) - memory_);
  const auto index = static_cast<std::uint32_t>(distance / page_size);
  Page& page = pages_[index];
  if (page.blocks.is_full()) {
    link(index, with_room_[size_class]);
  }
  page.blocks.free(block);
  if (--page.used == 0) {
    unlink(index, with_room_[size_class]);
    link(index, free_pages_);
    --used_;
  }
}

}  // namespace worldbake::detail
