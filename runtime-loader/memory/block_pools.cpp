#include "runtime-loader/memory/block_pools.hpp"

#include <algorithm>

#include "formats/file/memory_plan.hpp"

namespace worldbake::detail {

bool BlockPools::set_up(std::span<const PoolRecord> records, Stack& stack) {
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
  return true;
}

BlockPools::Pool* BlockPools::pool_for(std::uint32_t size) {
  const auto found =
      std::ranges::find_if(pools_, [&](const Pool& pool) { return pool.use.block_size >= size; });
  return found != pools_.end() ? &*found : nullptr;
}

std::byte* BlockPools::take(std::uint32_t size) {
  Pool* pool = pool_for(size);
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
  usage_.used += pool->use.block_size;
  usage_.peak = std::max(usage_.peak, usage_.used);
  return block;
}

void BlockPools::give_back(const void* block, std::uint32_t size) {
  Pool& pool = *pool_for(size);
  std::byte* own = pool.first + (static_cast<const std::byte*>(block) - pool.first);
  store(own, pool.free);
  pool.free = own;
  --pool.use.used;
  usage_.used -= pool.use.block_size;
}

}  // namespace worldbake::detail
