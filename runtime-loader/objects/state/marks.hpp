#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "formats/saves/home_index.hpp"
#include "runtime-loader/objects/state/state_store.hpp"

namespace worldbake::detail {

/// Says of each named object of the world whether it is destroyed, woken or put to sleep, in a byte
/// that nothing else can take. A bake of format version 1 does not list its objects, so for that
/// the marks are blocks in the state store.
class Marks {
 public:
  /// This joins the bits of `happened`. It says that the object may have fields or a place of its
  /// own, so that a chunk which arrives need look up only the objects that have a mark.
  static constexpr std::uint8_t noted = 0x80;

  Marks(const HomeIndex& index, StateStore& store) : index_(index), store_(store) {}

  [[nodiscard]] bool set_up(Stack& stack, std::uint32_t named_count) {
    return stack.allocate_array<1>(named_count, marks_);
  }

  std::span<const std::uint8_t> by_entry() const { return marks_; }

  std::uint8_t of(Id id) const {
    if (const std::uint32_t entry = index_.find(id); entry != no_index) {
      return marks_[entry] & static_cast<std::uint8_t>(~noted);
    }
    const Block* block = store_.find(id, Block::marks);
    return block != nullptr ? block->happenings : 0;
  }

  bool is_destroyed(Id id) const { return (of(id) & happened::destroyed) != 0; }

  /// The room in the store that marking an object would take.
  std::uint64_t room_for(Id id) const {
    return index_.find(id) == no_index && store_.find(id, Block::marks) == nullptr ? sizeof(Block)
                                                                                   : 0;
  }

  /// Replaces an object's marks. It returns false if that needs room and there is none.
  bool set(Id id, std::uint8_t happenings) {
    if (const std::uint32_t entry = index_.find(id); entry != no_index) {
      marks_[entry] = happenings | noted;
      return true;
    }
    Block* block = store_.find(id, Block::marks);
    block = block != nullptr || happenings == 0 ? block : store_.add(id, Block::marks, 0);
    if (block != nullptr) {
      happenings != 0 ? void(block->happenings = happenings) : store_.remove(*block);
    }
    return block != nullptr || happenings == 0;
  }

  void note(Id id) {
    if (const std::uint32_t entry = index_.find(id); entry != no_index) {
      marks_[entry] |= noted;
    }
  }

  void clear() { std::ranges::fill(marks_, 0); }

 private:
  const HomeIndex& index_;
  StateStore& store_;
  std::span<std::uint8_t> marks_;
};

}  // namespace worldbake::detail
