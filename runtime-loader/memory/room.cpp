#include "runtime-loader/memory/room.hpp"

#include "formats/file/memory_plan.hpp"
#include "formats/file/streaming_records.hpp"
#include "worldbake/detail/search.hpp"

namespace worldbake::detail {

bool Room::set_up(Stack& stack, std::uint64_t size, std::uint32_t most_blocks) {
  memory_ = stack.allocate(size);
  usage.capacity = memory_ != nullptr ? static_cast<std::size_t>(size) : 0;
  return memory_ != nullptr && stack.allocate_array<plan::room_block_bytes>(most_blocks, blocks_);
}

std::size_t Room::first_from(std::size_t offset) const {
  return first_where(count_, [&](std::size_t index) { return blocks_[index].start >= offset; });
}

std::byte* Room::take_at(std::uint64_t offset, std::uint64_t size) {
  if (offset > usage.capacity || offset % page_alignment != 0 || count_ == blocks_.size()) {
    return nullptr;
  }
  const auto start = static_cast<std::size_t>(offset);
  const std::size_t index = first_from(start);
  const Block gap = gap_before(index);
  if (start < gap.start || plan::streamed_block(size) > gap.end - start) {
    return nullptr;
  }
  const auto taken = static_cast<std::size_t>(plan::streamed_block(size));
  std::copy_backward(blocks_.data() + index, blocks_.data() + count_, blocks_.data() + count_ + 1);
  blocks_[index] = {start, start + taken};
  ++count_;
  add_use(usage, taken);
  return memory_ + start;
}

std::byte* Room::take(std::uint64_t size) {
  std::uint64_t place = no_place;
  std::uint64_t smallest = no_place;
  for (std::size_t index = 0; index <= count_; ++index) {
    const auto [start, end] = gap_before(index);
    if (end - start >= plan::streamed_block(size) && end - start < smallest) {
      smallest = end - start;
      place = start;
    }
  }
  return take_at(place, size);
}

void Room::give_back(const void* block) {
  const auto offset = static_cast<std::size_t>(static_cast<const std::byte*>(block) - memory_);
  Block* found = blocks_.data() + first_from(offset);
  usage.used -= found->end - found->start;
  std::copy(found + 1, blocks_.data() + count_--, found);
}

}  // namespace worldbake::detail
