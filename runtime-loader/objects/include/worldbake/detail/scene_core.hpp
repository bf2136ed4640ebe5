#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/handle.hpp"
#include "worldbake/object.hpp"

// The part of a Scene's state that inline code reads.
namespace worldbake {

class Scene;

namespace detail {

/// All that a scene keeps for one object, but its position.
///
/// The objects of a type are a list of *runs*: neighbours in one array of a page. A run in which
/// nothing has changed is read straight from the page, with no look at its slots.
struct Slot {
  enum Flag : std::uint16_t {
    named = 1U << 0U,  ///< The object has an id, so it is not scenery.
    dormant = 1U << 1U,
    woken = 1U << 2U,
    edited = 1U << 3U,     ///< The state store may have fields of it.
    moved = 1U << 4U,      ///< Itself, and not only with its parent.
    displaced = 1U << 5U,  ///< The object is not where it was baked.
    doomed = 1U << 6U,     ///< It is destroyed when the pass ends.
    absent = 1U << 7U,     ///< The slot is free, or its object is destroyed or waits for its level.
    shown = 1U << 8U,      ///< It is in a run.
    has_storage = 1U << 9U,
    constructed = 1U << 10U,
    in_transit = 1U << 11U,  ///< Its chunk or level is arriving or leaving.
    /// This is set on the first slot of a run in which something has changed.
    run_changed = 1U << 12U,
    spawned = 1U << 13U,  ///< It is a spawned object's, which may be waiting for its level.
  };

  Quat rotation;
  const PageHeader* page = nullptr;
  const GroupRecord* group = nullptr;
  Id id;  ///< Scenery has an id here too, but that id is never shown outside the scene.
  std::uint32_t generation = 1;
  std::uint32_t next = no_index;  ///< The next slot in the run, or the next free slot.
  std::uint32_t run = no_index;   ///< The first slot of its run.
  std::uint32_t next_run = no_index;
  std::uint32_t previous_run = no_index;
  std::uint32_t next_in_bucket = no_index;
  std::uint32_t parent = no_index;
  std::uint32_t first_child = no_index;
  std::uint32_t next_sibling = no_index;
  std::uint32_t class_place = 0;  ///< The object's place in its class's list, if it has storage.
  std::uint16_t row = 0;
  std::uint16_t flags = absent;
  std::uint8_t run_size = 0;
  std::uint8_t level = 0;  ///< This holds a LevelRole.

  bool has(unsigned any) const { return (flags & any) != 0; }
  void set(unsigned all) { flags = static_cast<std::uint16_t>(flags | all); }
  void clear(unsigned all) { flags = static_cast<std::uint16_t>(flags & ~all); }

  void point_at(const ObjectPlace& place, std::uint8_t role) {
    page = place.page;
    group = place.group;
    row = static_cast<std::uint16_t>(place.index);
    level = role;
  }

  const std::byte* fields() const {
    return page->bytes() + group->offset_of(Column::fields) + std::size_t{row} * group->stride;
  }
};

/// An object's bounding sphere, and its place in the spatial index.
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

struct SceneCore {
  const SchemaView* schema = nullptr;
  Scene* scene = nullptr;
  std::span<Slot> slots;
  std::span<GridNode> nodes;
  std::span<std::uint32_t> first_runs;  ///< The first run of each object type.

  /// The epoch grows whenever an object goes or is first edited. While it stays the same, so does
  /// the answer to whether an object's fields are those in its page.
  std::uint64_t epoch = 1;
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

/// Starts to fetch what is about to be read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

inline void prefetch_slot(const Slot& slot) {
  prefetch(&slot.page);
  prefetch(&slot.flags);
}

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
