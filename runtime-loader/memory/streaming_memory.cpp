#include "runtime-loader/memory/streaming_memory.hpp"

#include <algorithm>

#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

bool StreamingMemory::set_up(std::span<const PoolRecord> records, std::uint64_t size,
                             std::uint32_t most_placed, Stack& stack) {
  if (!stack.allocate_array<plan::pool_bytes>(records.size(), pools_)) {
    return false;
  }
  for (std::size_t index = 0; index < records.size(); ++index) {
    const PoolRecord& record = records[index];
    Pool& pool = pools_[index];
    pool.first = stack.allocate(record.block_size * record.block_count);
    if (pool.first == nullptr) {
      return false;
    }
    pool.use.block_size = static_cast<std::size_t>(record.block_size);
    pool.use.block_count = static_cast<std::size_t>(record.block_count);
    usage_.capacity += pool.use.block_size * pool.use.block_count;
  }
  const bool fits = places_.set_up(stack, size - usage_.capacity, most_placed);
  usage_.capacity += places_.usage.capacity;
  return fits;
}

StreamingMemory::Pool* StreamingMemory::pool_for(std::uint32_t size, std::uint64_t place) {
  const std::uint64_t first = place != no_place ? place - first_pool_place : 0;
  const std::span pools =
      pools_.subspan(static_cast<std::size_t>(std::min<std::uint64_t>(first, pools_.size())));
  const auto found =
      std::ranges::find_if(pools, [&](const Pool& pool) { return pool.use.block_size >= size; });
  return found != pools.end() ? &*found : nullptr;
}

std::byte* StreamingMemory::take(std::uint32_t size, std::uint64_t place) {
  if (place < first_pool_place) {
    std::byte* block = places_.take_at(place, size);
    add_use(usage_, block != nullptr ? static_cast<std::size_t>(plan::streamed_block(size)) : 0);
    return block;
  }
  Pool* pool = pool_for(size, place);
  if (pool == nullptr || pool->use.used == pool->use.block_count) {
    return nullptr;
  }
  std::byte* block = pool->free;
  if (block != nullptr) {
    pool->free = load<std::byte*>(block);
  } else {
    block = pool->first + pool->use.used * pool->use.block_size;
  }
  pool->use.peak = std::max(pool->use.peak, ++pool->use.used);
  add_use(usage_, pool->use.block_size);
  return block;
}

void StreamingMemory::give_back(const void* block, std::uint32_t size, std::uint64_t place) {
  if (place < first_pool_place) {
    places_.give_back(block);
    usage_.used -= static_cast<std::size_t>(plan::streamed_block(size));
    return;
  }
  Pool& pool = *pool_for(size, place);
  std::byte* own = pool.first + (static_cast<const std::byte*>(block) - pool.first);
  store(own, pool.free);
  pool.free = own;
  --pool.use.used;
  usage_.used -= pool.use.block_size;
}

}  // namespace worldbake::detail
