#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/file/streaming_records.hpp"
#include "runtime-loader/memory/room.hpp"
#include "runtime-loader/memory/stack.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// The memory that a level streams into, none of which can fragment. A page or a resource goes
/// either in a place that the baker chose for it, or in one of a few pools of equal blocks. A size
/// always uses the same pool, even when that pool is full and a larger one is not, because that is
/// what the baker's proof counted.
class StreamingMemory {
 public:
  /// Carves `size` bytes from `stack`, without touching them. What the pools leave of those is for
  /// the places. It returns false if there is too little room.
  [[nodiscard]] bool set_up(std::span<const PoolRecord> records, std::uint64_t size,
                            std::uint32_t most_placed, Stack& stack);

  /// Takes the block at `place`, or one from a pool if that is `no_place` or names a pool. It
  /// returns null if the place is taken or the pool is full.
  std::byte* take(std::uint32_t size, std::uint64_t place);

  /// `size` and `place` are those that the block was taken for.
  void give_back(const void* block, std::uint32_t size, std::uint64_t place);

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

  Pool* pool_for(std::uint32_t size, std::uint64_t place);

  std::span<Pool> pools_;
  Room places_;
  Usage usage_;
};

}  // namespace worldbake::detail
