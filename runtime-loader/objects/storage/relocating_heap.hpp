#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// A heap of blocks of any size, which are taken from the top. A sweep goes up through the blocks a
/// little at a time and moves each down over the gaps, so that the free room gathers at the top
/// again.
class RelocatingHeap {
 public:
  static constexpr std::size_t alignment = 16;

  /// The heap calls this to move the contents of `owner`'s block. The two places may overlap.
  struct Mover {
    void* context;
    void (*move)(void* context, std::uint32_t owner, void* from, void* to);
  };

  static constexpr std::size_t block_size(std::size_t size) {
    return sizeof(Header) + static_cast<std::size_t>(align_up(size, alignment));
  }

  RelocatingHeap() = default;
  explicit RelocatingHeap(std::span<std::byte> memory)
      : memory_(memory.first(memory.size() / alignment * alignment)) {}

  /// Returns null if no gap is large enough. This never moves a block.
  void* allocate(std::size_t size, std::uint32_t owner);
  void free(void* contents);
  void set_owner(void* contents, std::uint32_t owner);

  /// Goes on with the sweep for about this many bytes.
  void compact(std::size_t budget, Mover mover);

  Usage usage() const { return {memory_.size(), used_, peak_}; }

 private:
  struct alignas(alignment) Header {
    std::uint64_t size = 0;
    std::uint32_t owner = no_index;  ///< The owner of a gap is `no_index`.
  };

  Header header_at(std::size_t offset) const { return load<Header>(&memory_[offset]); }

  std::size_t offset_of(const void* contents) const {
    return static_cast<std::size_t>(static_cast<const std::byte*>(contents) - memory_.data()) -
           sizeof(Header);
  }

  void mark(std::size_t offset, std::size_t size, std::uint32_t owner);

  /// Joins the gaps that follow each other from `offset` on, and returns their size. That is zero
  /// if they have joined the top.
  std::size_t join_gaps(std::size_t offset);
  std::size_t find_room(std::size_t size);

  std::span<std::byte> memory_;
  std::size_t top_ = 0;
  std::size_t sweep_ = 0;  ///< The sweep is always at the start of a block, or at the top.
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
};

}  // namespace worldbake::detail
