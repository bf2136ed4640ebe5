#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "runtime-loader/objects/state/parked.hpp"
#include "runtime-loader/objects/storage/buckets.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// One thing that is known about one object. The block's contents follow it in memory, and hold no
/// address, so blocks can be moved.
struct alignas(8) Block {
  /// Any other kind is the index of the type or struct whose part this is.
  enum Kind : std::uint32_t {
    unused = no_index,
    marks = no_index - 1,  ///< The block has only `happenings`.
    /// The block holds SavedFields that this bake has no place for.
    unknown_fields = no_index - 2,
    unknown_object = no_index - 3,  ///< A whole SavedObject that this bake does not have.
    unknown_spawn = no_index - 4,   ///< A whole SavedObject that this bake cannot spawn.
    removed_copies = no_index - 5,  ///< See RemovedCopies. The id is a group's.
    unknown_copies = no_index - 6,  ///< The SavedCopies of a group that this bake does not have.
    unknown_layer = no_index - 7,   ///< A SavedLayer that this bake cannot switch.
  };

  Id id;
  std::uint32_t kind = unused;
  std::uint32_t size = 0;  ///< The size of the contents, before they are padded to eight bytes.
  std::uint32_t next = no_index;
  std::uint8_t happenings = 0;
  bool is_of_scenery = false;  ///< Such a block is never saved.

  bool is_part() const { return kind < unknown_layer; }

  /// Whether the default store keeps room for the block that nothing else can take.
  bool has_own_room() const { return is_part() || kind == removed_copies; }

  std::span<std::byte> contents() { return {reinterpret_cast<std::byte*>(this + 1), size}; }

  static constexpr std::uint64_t room_for(std::uint64_t contents_size) {
    return sizeof(Block) + align_up(contents_size, 8);
  }
};

/// All that differs from the bake, by id, in a fixed amount of memory that outlives every chunk.
///
/// Blocks lie one after another from the start of the memory, and the records of parked objects
/// from its end. When they meet, the blocks move down over their gaps. So a pointer to a block or a
/// record is valid only until something is next added or unparked.
///
/// Room for an object's record is *reserved* when it first moves or is spawned, so that parking it
/// cannot fail. Everything but saved fields and removed copies is held to a share of the store, so
/// that those cannot be crowded out.
class StateStore {
 public:
  [[nodiscard]] bool set_up(Stack& stack, std::uint32_t size, const SceneExtras& extras);

  /// The largest store that a buffer of any alignment holds, and the converse.
  static std::uint32_t size_in(std::size_t buffer_size);
  static std::uint64_t buffer_for(std::uint64_t size);

  /// Takes over all that another store holds, which must fit.
  void copy_from(const StateStore& other);

  bool empty() const { return used_ == 0; }
  Usage usage() const { return {memory_.size(), used_, peak_}; }
  const plan::StoreLimits& limits() const { return limits_; }

  /// Whether there is room for this many bytes that are not saved fields.
  bool can_share(std::uint64_t bytes) const {
    return bytes <= memory_.size() - used_ &&
           (shared_ + bytes <= limits_.shared_bytes || is_unlimited_);
  }

  /// A restore has checked that all fits, and may use any of the store for anything.
  void set_unlimited(bool is_unlimited) { is_unlimited_ = is_unlimited; }

  /// Returns null if there is no such block.
  Block* find(Id id, std::uint32_t kind) const {
    return find_if(id, [&](const Block& block) { return block.kind == kind; });
  }

  /// Adds a block whose contents are zero, or returns null if there is no room. Other blocks may
  /// move. If `source` points into one of them, it is updated to follow that block.
  Block* add(Id id, std::uint32_t kind, std::uint64_t size, Bytes* source = nullptr);

  void remove(Block& block);

  /// Removes all of an object's blocks but its marks.
  [[gnu::noinline]] void forget(Id id);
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

  Block* find_any(Id id) const {
    return find_if(id, [](const Block& /*any*/) { return true; });
  }

  template <class Visit>
  void for_each_of(Id id, Visit visit) const {
    find_if(id, [&](Block& block) {
      visit(block);
      return false;
    });
  }

  /// Calls `visit(Block&)` for each block, in the order in which they lie.
  template <class Visit>
  void for_each_block(Visit visit) const {
    for (std::uint32_t place = 0; place < top_; place += room_of(at(place))) {
      if (at(place).kind != Block::unused) {
        visit(at(place));
      }
    }
  }

  /// Reserves room for some records, of which `saved_spawns` are of spawned objects that have saved
  /// fields. It returns false if there is none.
  [[nodiscard]] bool reserve(std::uint32_t count, std::uint32_t saved_spawns = 0) {
    const std::uint64_t bytes = std::uint64_t{count} * sizeof(Parked);
    if (!can_share(bytes) || (saved_spawns != 0 && !is_unlimited_ &&
                              saved_spawns_ + saved_spawns > limits_.saved_spawns)) {
      return false;
    }
    saved_spawns_ += saved_spawns;
    count_use(static_cast<std::uint32_t>(bytes), true);
    return true;
  }

  void unreserve(std::uint32_t count, std::uint32_t saved_spawns = 0) {
    saved_spawns_ -= saved_spawns;
    used_ -= count * static_cast<std::uint32_t>(sizeof(Parked));
    shared_ -= count * static_cast<std::uint32_t>(sizeof(Parked));
  }

  /// These add and remove a record. Its room must be reserved, and stays so.
  void park(const Parked& record);
  Parked unpark(Parked& record);

  /// A record's id and carrier may be changed only by unparking it.
  std::span<Parked> parked() const {
    return {reinterpret_cast<Parked*>(memory_.data() + memory_.size()) - parked_count_,
            parked_count_};
  }

  Parked* find_parked(Id id) const {
    std::uint32_t index = parked_count_ != 0 ? by_id_.of(id.value) : no_index;
    while (index != no_index && record_at(index).id != id) {
      index = record_at(index).next_by_id;
    }
    return index != no_index ? &record_at(index) : nullptr;
  }

  /// The first record that has this carrier and for which `is_wanted(Parked&)`, or null.
  template <class Predicate>
  Parked* find_carried(Id carrier, Predicate is_wanted) const {
    for (auto index = parked_count_ != 0 && carrier ? by_carrier_.of(carrier.value) : no_index;
         index != no_index; index = record_at(index).next_by_carrier) {
      if (record_at(index).carrier == carrier && is_wanted(record_at(index))) {
        return &record_at(index);
      }
    }
    return nullptr;
  }

  Parked* find_carried(Id carrier) const {
    return find_carried(carrier, [](const Parked& /*any*/) { return true; });
  }

 private:
  Block& at(std::uint32_t place) const { return *reinterpret_cast<Block*>(&memory_[place]); }
  Parked& record_at(std::uint32_t index) const { return parked()[parked_count_ - 1 - index]; }

  static std::uint32_t room_of(const Block& block) {
    return static_cast<std::uint32_t>(Block::room_for(block.size));
  }

  void count_use(std::uint32_t bytes, bool is_shared) {
    used_ += bytes;
    shared_ += is_shared ? bytes : 0;
    peak_ = std::max(peak_, used_);
  }

  /// Makes sure that this many bytes lie free between the blocks and the records.
  void make_way(std::uint64_t bytes, Bytes* source);
  void link(std::uint32_t index);
  void unlink(std::uint32_t index);

  std::span<std::byte> memory_;
  plan::StoreLimits limits_;
  Buckets buckets_;
  Buckets by_id_;
  Buckets by_carrier_;
  std::uint32_t top_ = 0;
  std::uint32_t used_ = 0;
  std::uint32_t shared_ = 0;
  std::uint32_t peak_ = 0;
  std::uint32_t parked_count_ = 0;
  std::uint64_t saved_spawns_ = 0;
  bool is_unlimited_ = false;
};

}  // namespace worldbake::detail
