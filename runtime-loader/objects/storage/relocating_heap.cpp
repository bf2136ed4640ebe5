#include "runtime-loader/objects/storage/relocating_heap.hpp"

#include <algorithm>
#include <utility>

namespace worldbake::detail {

void RelocatingHeap::mark(std::size_t offset, std::size_t size, std::uint32_t owner) {
  if (size != 0) {
    store(&memory_[offset], Header{size, owner});
  }
}

std::size_t RelocatingHeap::join_gaps(std::size_t offset) {
  std::size_t end = offset;
  while (end < top_ && header_at(end).owner == no_index) {
    end += static_cast<std::size_t>(header_at(end).size);
  }
  if (sweep_ > offset && sweep_ <= end) {
    sweep_ = offset;
  }
  if (end == top_) {
    top_ = offset;
    return 0;
  }
  mark(offset, end - offset, no_index);
  return end - offset;
}

/// Takes `size` free bytes, and returns their offset. If there is no room, it returns the size of
/// the memory.
std::size_t RelocatingHeap::find_room(std::size_t size) {
  for (std::size_t offset = 0; size > memory_.size() - top_ && offset < top_;) {
    if (const std::size_t gap = join_gaps(offset); gap >= size) {
      mark(offset + size, gap - size, no_index);
      return offset;
    }
    offset += offset < top_ ? static_cast<std::size_t>(header_at(offset).size) : 0;
  }
  return size <= memory_.size() - top_ ? std::exchange(top_, top_ + size) : memory_.size();
}

void* RelocatingHeap::allocate(std::size_t size, std::uint32_t owner) {
  const std::size_t whole = block_size(size);
  const std::size_t offset = whole <= memory_.size() - used_ ? find_room(whole) : memory_.size();
  if (offset == memory_.size()) {
    return nullptr;
  }
  mark(offset, whole, owner);
  used_ += whole;
  peak_ = std::max(peak_, used_);
  return &memory_[offset + sizeof(Header)];
}

void RelocatingHeap::free(void* contents) {
  used_ -= static_cast<std::size_t>(header_at(offset_of(contents)).size);
  set_owner(contents, no_index);
}

void RelocatingHeap::set_owner(void* contents, std::uint32_t owner) {
  const std::size_t offset = offset_of(contents);
  mark(offset, static_cast<std::size_t>(header_at(offset).size), owner);
}

void RelocatingHeap::compact(std::size_t budget, Mover mover) {
  for (std::size_t work = 0; work < budget && used_ < top_; work += sizeof(Header)) {
    const std::size_t gap = join_gaps(sweep_);
    if (sweep_ == top_) {
      sweep_ = 0;
      continue;
    }
    const Header block = header_at(sweep_ + gap);
    const auto size = static_cast<std::size_t>(block.size);
    if (gap != 0) {
      std::byte* target = &memory_[sweep_ + sizeof(Header)];
      mover.move(mover.context, block.owner, target + gap, target);
      mark(sweep_, size, block.owner);
      mark(sweep_ + size, gap, no_index);
      work += size;
    }
    sweep_ += size;
  }
}

}  // namespace worldbake::detail
