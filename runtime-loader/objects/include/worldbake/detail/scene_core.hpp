#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/detail/group_cursor.hpp"
#include "worldbake/handle.hpp"
#include "worldbake/object.hpp"

// The part of a Scene's state that inline code reads.
//
// Every live object has a *slot*. Most objects are *static*: they stand where they were baked, and
// are read straight from their pages. Their slots come in blocks, and are all zeros until something
// happens to them, so a page arrives and leaves in a step for each block and not for each object.
//
// An object that is spawned or moved is an *actor*, with a place, a family and links of its own.
// When a static object becomes one, it keeps its handle, and its old slot forwards to the new.
namespace worldbake {

class Scene;

namespace detail {

inline constexpr std::uint32_t block_slots = 64;

namespace flag {
/// The slot is free, or its object is destroyed or is elsewhere.
inline constexpr unsigned absent = 1U << 0U;
inline constexpr unsigned forwarded = 1U << 1U;  ///< The slot's link is the object's actor.
inline constexpr unsigned dormant = 1U << 2U;
inline constexpr unsigned edited = 1U << 3U;  ///< The state store may have fields of it.
inline constexpr unsigned doomed = 1U << 4U;  ///< It is destroyed when the pass ends.
inline constexpr unsigned has_storage = 1U << 5U;
inline constexpr unsigned constructed = 1U << 6U;

// Only an actor has the flags below.
inline constexpr unsigned listed = 1U << 7U;     ///< It is in the list of its type.
inline constexpr unsigned moved = 1U << 8U;      ///< Itself, and not only with its parent.
inline constexpr unsigned displaced = 1U << 9U;  ///< It is not where it was baked.
inline constexpr unsigned borrowed = 1U << 10U;  ///< It is here only for `Scene::borrow`.
inline constexpr unsigned on_copy = 1U << 11U;   ///< Its pages are a copy of its family.
inline constexpr unsigned adopted = 1U << 12U;   ///< These three mean what they do in a save.
inline constexpr unsigned orphaned = 1U << 13U;
inline constexpr unsigned keeps_loaded = 1U << 14U;
inline constexpr unsigned recorded = 1U << 15U;  ///< The store has set room aside to park it.
}  // namespace flag

struct Slot {
  /// This is added to the block's generation, and grows each time that the slot's object goes.
  std::uint32_t life = 0;
  /// The object's place in its class's list, its actor, or the next free actor.
  std::uint32_t link = 0;
};

/// A box around some centres, from a page's origin, and the largest radius among them.
struct LocalBounds {
  Vec3 low;
  Vec3 high;
  float radius = 0;
};

/// The slots of up to 64 objects that follow each other in one page.
struct SlotBlock {
  const PageHeader* page = nullptr;
  std::uint64_t group_starts = 0;  ///< A bit for each slot but the first at which a group starts.
  std::uint32_t generation = 0;
  std::uint32_t entry = no_index;  ///< The page's entry in the scene.
  std::uint32_t next = no_index;   ///< The page's next block, or the next free one.
  std::uint32_t next_in_bucket = no_index;
  std::uint32_t first_run = no_index;
  std::uint16_t first_ordinal = 0;
  std::uint16_t first_group = 0;
  std::uint16_t first_row = 0;
  std::uint8_t count = 0;
  bool is_written = false;  ///< Some slot is not all zeros.
  bool is_changed = false;  ///< Some object is not as its page says, so queries look at each slot.
  LocalBounds bounds;
};

/// The objects of one block that have one type.
struct Run {
  const GroupRecord* group = nullptr;
  const std::byte* fields = nullptr;
  std::uint32_t first = 0;        ///< The first slot.
  std::uint32_t next = no_index;  ///< The next run of the type, or the next free one.
  std::uint32_t previous = no_index;
  std::uint32_t next_in_block = no_index;
  std::uint16_t first_row = 0;
  std::uint8_t count = 0;
};

/// All that a scene keeps for an actor, but its position.
struct Actor {
  Quat rotation;
  const PageHeader* page = nullptr;
  const GroupRecord* group = nullptr;
  Id id;  ///< This is zero for scenery.
  /// While the slot is free, this matches no handle.
  Handle handle{no_index, 0};
  const PageHeader* const* pages = nullptr;  ///< Those of its chunk, its prefab or its copy.
  std::uint32_t page_count = 0;
  std::uint32_t parent = no_index;  ///< The parent's slot, if the parent is an actor.
  std::uint32_t first_child = no_index;
  std::uint32_t next_sibling = no_index;
  std::uint32_t next_listed = no_index;
  std::uint32_t previous_listed = no_index;
  std::uint32_t next_by_id = no_index;
  std::uint32_t next_by_handle = no_index;
  std::uint32_t static_slot = no_index;  ///< The slot that forwards to this one, if any does.
  std::uint32_t level = 0;               ///< The index in the manifest of the level that it is in.
  std::uint32_t home = no_index;         ///< Its chunk or prefab in the objects file, if listed.
  std::uint16_t row = 0;

  PageList source() const { return {pages, page_count}; }
};

/// An actor's bounding sphere, and its place in the spatial index.
struct GridNode {
  static constexpr std::uint32_t removed = no_index - 1;

  Position position;
  std::uint64_t cell = 0;  ///< The key of the cell in whose bucket the node is, or zero for none.
  float radius = 0;
  std::uint32_t next = no_index;
  std::uint32_t previous = no_index;  ///< In no cell, it is `removed` once its object has gone.
  /// The node's place among those that may be in the wrong cell.
  std::uint32_t loose_place = no_index;
};

struct SceneCore;

/// The actor that has kept this handle after its page left, or `no_index`.
[[gnu::pure]] std::uint32_t find_traveller(const SceneCore& scene, Handle handle);

struct SceneCore {
  const SchemaView* schema = nullptr;
  Scene* scene = nullptr;

  // These three have an element for each slot. The actors' slots come first.
  std::span<Slot> slot_table;
  std::span<std::uint16_t> flags;
  std::span<std::uint64_t> words;

  std::span<SlotBlock> blocks;
  std::span<Run> runs;
  std::span<Actor> actors;
  std::span<GridNode> nodes;
  std::span<std::uint32_t> first_runs;    ///< The first run of each object type.
  std::span<std::uint32_t> first_actors;  ///< The first listed actor of each object type.

  /// The epoch grows whenever an object goes, changes its pages or is first edited. While it stays
  /// the same, so does the answer to whether an object's fields are those in its page.
  std::uint64_t epoch = 1;

  bool is_actor(std::uint32_t index) const { return index < actors.size(); }
  bool has(std::uint32_t index, unsigned any) const { return (flags[index] & any) != 0; }
  SlotBlock& block_of(std::uint32_t index) const { return blocks[index / block_slots]; }

  void set(std::uint32_t index, unsigned all) const {
    flags[index] = static_cast<std::uint16_t>(flags[index] | all);
  }

  void clear(std::uint32_t index, unsigned all) const {
    flags[index] = static_cast<std::uint16_t>(flags[index] & ~all);
  }

  /// The slot that an object is in now, given one that it was in earlier in this pass.
  std::uint32_t follow(std::uint32_t index) const {
    return has(index, flag::forwarded) ? slot_table[index].link : index;
  }

  Handle handle_of(std::uint32_t index) const {
    return is_actor(index) ? actors[index].handle
                           : Handle{index, block_of(index).generation + slot_table[index].life};
  }

  /// The slot of a handle that the scene gave out, or `no_index` if its object has gone.
  std::uint32_t locate(Handle handle) const {
    if (is_actor(handle.index)) {
      return actors[handle.index].handle == handle ? handle.index : no_index;
    }
    if (handle.index >= slot_table.size()) {
      return no_index;
    }
    return block_of(handle.index).generation + slot_table[handle.index].life == handle.generation
               ? follow(handle.index)
               : find_traveller(*this, handle);
  }

  ObjectPlace place_of(std::uint32_t index) const {
    if (is_actor(index)) {
      return {schema, actors[index].page, actors[index].group, actors[index].row};
    }
    const SlotBlock& block = block_of(index);
    const std::uint32_t offset = index % block_slots;
    const GroupRecord* first = &block.page->groups()[block.first_group];
    const std::uint64_t starts = block.group_starts << (block_slots - 1 - offset);
    return starts == 0 ? ObjectPlace{schema, block.page, first, block.first_row + offset}
                       : ObjectPlace{schema, block.page, first + std::popcount(starts),
                                     static_cast<std::uint32_t>(std::countl_zero(starts))};
  }

  /// The epoch at which an object's fields are those in its page, or zero if they may not be.
  std::uint64_t epoch_of(std::uint32_t index) const { return has(index, flag::edited) ? 0 : epoch; }

  Id id_at(std::uint32_t index) const {
    return is_actor(index) ? actors[index].id : Object(place_of(index)).id();
  }

  Position position_of(std::uint32_t index) const {
    return is_actor(index) ? nodes[index].position : Object(place_of(index)).position();
  }

  Quat rotation_of(std::uint32_t index) const {
    return is_actor(index) ? actors[index].rotation : Object(place_of(index)).rotation();
  }
};

/// Hears of each slot that a search or a walk finds, and returns false to end it.
struct Finder {
  void* context;
  bool (*found)(void* context, std::uint32_t slot, double distance);

  /// Refers to `visit(slot, distance)`, which must outlive the finder.
  template <class Visit>
  static Finder of(Visit& visit) {
    return {&visit, [](void* own, std::uint32_t slot, double distance) -> bool {
              return (*static_cast<Visit*>(own))(slot, distance);
            }};
  }

  bool operator()(std::uint32_t slot, double distance) const {
    return found(context, slot, distance);
  }
};

/// While a pass exists, spawns and destructions wait. They happen when the last pass ends.
class Pass {
 public:
  explicit Pass(SceneCore& scene);
  ~Pass();
  Pass(const Pass&) = delete;
  Pass& operator=(const Pass&) = delete;

 private:
  SceneCore& scene_;
};

/// The address of this variable stands for the class `C`, with no need of RTTI.
template <class C>
inline char class_tag = 0;

/// A generated struct with its defaults.
template <class Owner>
inline constexpr Owner blank{};

/// How far into an `Owner` the member at the end of a path of member pointers lies.
template <class Owner, class... Members>
std::uint32_t offset_in(Members... path) {
  const auto* member = reinterpret_cast<const std::byte*>(&(blank<Owner>.*....*path));
  return static_cast<std::uint32_t>(member - reinterpret_cast<const std::byte*>(&blank<Owner>));
}

/// The address of the current value of some bytes of an object's fields. If `owner` is a struct,
/// the bytes are those of that component. The result is null if the object has gone or has no such
/// fields.
[[gnu::pure]] const std::byte* current_bytes(const SceneCore* core, Handle handle,
                                             const Expectation* owner, std::uint32_t offset,
                                             std::uint32_t size);

}  // namespace detail
}  // namespace worldbake
