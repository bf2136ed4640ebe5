#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "formats/saves/save_file.hpp"
#include "runtime-loader/objects/storage/buckets.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// One thing that is known of one object. Its contents follow it, and hold no address.
struct alignas(8) Block {
  /// Any other kind is the index of the type or struct whose part this is.
  enum Kind : std::uint32_t {
    unused = no_index,
    placement = no_index - 1,       ///< `happenings`, and a Placement.
    unknown_fields = no_index - 2,  ///< SavedFields that this bake has no place for.
    unknown_spawn = no_index - 3,   ///< A whole SavedObject that this bake cannot spawn.
  };

  Id id;
  std::uint32_t kind = unused;
  std::uint32_t size = 0;  ///< Of its contents, before they are padded to eight bytes.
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
/// Blocks lie one after another. When there is no room at the end, all move down over the gaps.
class StateStore {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::uint32_t size);

  bool empty() const { return used_ == 0; }
  bool has_room(std::uint64_t bytes) const { return bytes <= memory_.size() - used_; }
  Usage usage() const { return {memory_.size(), used_, peak_}; }

  /// Null if there is none.
  Block* find(Id id, std::uint32_t kind) const {
    return find_if(id, [&](const Block& block) { return block.kind == kind; });
  }

  /// A new block whose contents are zero, or null if there is no room. Other blocks may move; if
  /// `source` is part of one, it is kept pointing at that.
  Block* add(Id id, std::uint32_t kind, std::uint64_t size, Bytes* source = nullptr);

  void remove(Block& block);

  /// Removes all of an object's blocks but any of the kind `spared`.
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

  /// Calls `visit(Block&)` for one block of each object, the objects in the order of those blocks.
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
