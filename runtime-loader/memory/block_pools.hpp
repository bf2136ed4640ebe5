#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/streaming_records.hpp"
#include "runtime-loader/memory/stack.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// Pools of equal blocks in a few sizes, which cannot fragment. A size always uses the same pool,
/// even when that pool is full and a larger one is not, because that is what the baker's proof
/// counted.
class BlockPools {
 public:
  /// Carves the pools from `stack`, without touching their memory. It returns false if there is too
  /// little room.
  [[nodiscard]] bool set_up(std::span<const PoolRecord> records, Stack& stack);

  /// Returns null if there is no free block for that size.
  std::byte* take(std::uint32_t size);

  /// `size` is the one that the block was taken for.
  void give_back(const void* block, std::uint32_t size);

  std::size_t count() const { return pools_.size(); }
  const PoolUse& use_of(std::size_t pool) const { return pools_[pool].use; }
  const Usage& usage() const { return usage_; }

 private:
  struct Pool {
    PoolUse use;
    std::byte* first = nullptr;
    /// A list of the blocks that were given back. Each holds the address of the next.
    std::byte* free = nullptr;
  };

  Pool* pool_for(std::uint32_t size);

  std::span<Pool> pools_;
  Usage usage_;
};

}  // namespace worldbake::detail
