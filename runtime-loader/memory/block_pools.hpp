#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/streaming_records.hpp"
#include "runtime-loader/memory/stack.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// Pools of equal blocks in a few sizes, which cannot fragment. A size always uses the same pool,
/// even when that one is full and a larger is not, since that is what the baker counted.
class BlockPools {
 public:
  /// Carves the pools from `stack`, without touching their memory. False if there is too little.
  [[nodiscard]] bool set_up(std::span<const PoolRecord> records, Stack& stack);

  /// Null if there is no free block for that size.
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
    std::byte* free = nullptr;  ///< The blocks given back, each holding the address of the next.
  };

  Pool* pool_for(std::uint32_t size);

  std::span<Pool> pools_;
  Usage usage_;
};

}  // namespace worldbake::detail
