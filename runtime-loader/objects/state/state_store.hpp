#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/saves/save_file.hpp"
#include "runtime-loader/objects/storage/buckets.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// One thing that is known about one object. The block's contents follow it in memory, and hold no
/// address, so blocks can be moved.
struct alignas(8) Block {
  /// Any other kind is the index of the type or struct whose part this is.
  enum Kind : std::uint32_t {
    unused = no_index,
    placement = no_index - 1,  ///< `happenings`, and a Placement.
    /// The block holds SavedFields that this bake has no place for.
    unknown_fields = no_index - 2,
    unknown_spawn = no_index - 3,  ///< A whole SavedObject that this bake cannot spawn.
  };

  Id id;
  std::uint32_t kind = unused;
  std::uint32_t size = 0;  ///< The size of the contents, before they are padded to eight bytes.
  std::uint32_t next = no_index;
  std::uint8_t happenings = 0;

  bool is_part() const { return kind < unknown_spawn; }
  std::span<std::byte> contents() { return {reinterpret_cast<std::byte*>(this + 1), size}; }

  static constexpr std::uint64_t room_for(std::uint64_t contents_size) {
    return sizeof(Block) + align_up(contents_size, 8);
  }
};

/// All that differs from the bake, by id, in a fixed amount of memory that outlives every chunk.
///
/// Blocks lie one after another. When there is no room at the end, they all move down over the
/// gaps, so a pointer to a block is valid only until the next `add`.
class StateStore {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::uint32_t size);

  bool empty() const { return used_ == 0; }
  bool has_room(std::uint64_t bytes) const { return bytes <= memory_.size() - used_; }
  Usage usage() const { return {memory_.size(), used_, peak_}; }

  /// Returns null if there is no such block.
  Block* find(Id id, std::uint32_t kind) const {
    return find_if(id, [&](const Block& block) { return block.kind == kind; });
  }

  /// Adds a block whose contents are zero, or returns null if there is no room. Other blocks may
  /// move. If `source` points into one of them, it is updated to follow that block.
  Block* add(Id id, std::uint32_t kind, std::uint64_t size, Bytes* source = nullptr);

  void remove(Block& block);

  /// Removes all of an object's blocks, except those of the kind `spared`.
  void forget(Id id, std::uint32_t spared = Block::unused);
  void clear();

  /// The first of an object's blocks for which `is_wanted(Block&)`, or null.
  template <class Predicate>
  Block* find_if(Id id, Predicate is_wanted) const {
    for (auto place = buckets_.of(id.value); place != no_index; place = at(place).next) {
      if (at(place).id == id && is_wanted(at(place))) {
        return &at(place);
      }
    }
    return nullptr;
  }

  template <class Visit>
  void for_each_of(Id id, Visit visit) const {
    find_if(id, [&](Block& block) {
      visit(block);
      return false;
    });
  }

  /// Calls `visit(Block&)` for one block of each object, in the order in which those blocks lie.
  template <class Visit>
  void for_each_object(Visit visit) const {
    for (std::uint32_t place = 0; place < top_; place += room_of(at(place))) {
      Block& block = at(place);
      if (find_if(block.id, [](const Block& /*any*/) { return true; }) == &block) {
        visit(block);
      }
    }
  }

 private:
  Block& at(std::uint32_t place) const { return *reinterpret_cast<Block*>(&memory_[place]); }

  static std::uint32_t room_of(const Block& block) {
    return static_cast<std::uint32_t>(Block::room_for(block.size));
  }

  void compact(Bytes* source);

  std::span<std::byte> memory_;
  Buckets buckets_;
  std::uint32_t top_ = 0;
  std::uint32_t used_ = 0;
  std::uint32_t peak_ = 0;
};

}  // namespace worldbake::detail
