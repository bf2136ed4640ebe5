#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "formats/saves/save_file.hpp"
#include "formats/saves/scene_figures.hpp"
#include "runtime-loader/objects/storage/buckets.hpp"
#include "worldbake/detail/scene_core.hpp"
#include "worldbake/usage.hpp"

namespace worldbake::detail {

/// What only a spawned object has.
struct Spawn {
  Origin origin;
  Id spawned_with;  ///< The root of the prefab's instance that it was made in.
  std::uint32_t owner_count = 0;
  bool has_saved_fields = false;
};

/// Hands out the slots of actors, finds them by id, and keeps their lists and families linked.
/// Spawned and baked objects have separate slots, so that neither can crowd the other out.
class ActorTable {
 public:
  /// The scene must have its slots already.
  [[nodiscard]] bool set_up(Stack& stack, SceneCore& scene, const SceneFigures& figures,
                            std::uint32_t first_generation);

  bool is_spawned(std::uint32_t index) const { return index < spawns_.size(); }
  std::span<Spawn> spawns() const { return spawns_; }

  /// These count the actors of one kind. Only `free_count` includes the slots that are kept for
  /// borrowing, and `room` is how many more can be added in the usual way.
  const Usage& usage(bool spawned) const { return kinds_[spawned ? 1 : 0].usage; }
  std::size_t free_count(bool spawned) const { return kinds_[spawned ? 1 : 0].free_count; }

  std::size_t room(bool spawned) const {
    return std::min(usage(spawned).capacity - usage(spawned).used, free_count(spawned));
  }

  std::size_t borrowed_count() const { return borrowed_count_; }
  bool empty() const { return usage(false).used + usage(true).used + borrowed_count_ == 0; }

  /// Takes a free slot, and there must be one. It has these flags, this id and no links.
  std::uint32_t take(bool spawned, Id id, unsigned flags) {
    Pool& kind = kinds_[spawned ? 1 : 0];
    const std::uint32_t index =
        std::exchange(kind.first_free, scene_->slot_table[kind.first_free].link);
    --kind.free_count;
    if (index >= kind.end) [[unlikely]] {
      kind.end = index + 1;
    }
    if ((flags & flag::borrowed) != 0) {
      ++borrowed_count_;
    } else if (++kind.usage.used > kind.usage.peak) [[unlikely]] {
      kind.usage.peak = kind.usage.used;
    }
    Actor& actor = scene_->actors[index];
    actor.id = id;
    actor.handle = {index, first_generation_ + scene_->slot_table[index].life};
    actor.next_by_id = id ? std::exchange(bucket_of(id), index) : no_index;
    scene_->flags[index] = static_cast<std::uint16_t>(flags);
    scene_->words[index] = 0;
    return index;
  }

  /// Makes the actor's own handle stale. No family or list may link to it.
  void release(std::uint32_t index) {
    const bool spawned = is_spawned(index);
    Actor& actor = scene_->actors[index];
    if (actor.id) {
      unlink(bucket_of(actor.id), index, &Actor::next_by_id);
    }
    if (!spawned && actor.handle.index != index && actor.static_slot == no_index) {
      unlink(by_handle_.of(actor.handle.index), index, &Actor::next_by_handle);
    }
    actor.handle.index = actor.static_slot = no_index;
    actor.parent = actor.first_child = actor.next_sibling = no_index;
    Pool& kind = kinds_[spawned ? 1 : 0];
    --(scene_->has(index, flag::borrowed) ? borrowed_count_ : kind.usage.used);
    scene_->flags[index] = flag::absent;
    // Rather than give out a generation twice, a slot retires after four billion objects.
    if (first_generation_ + ++scene_->slot_table[index].life < last_generation) {
      scene_->slot_table[index].link = std::exchange(kind.first_free, index);
      ++kind.free_count;
    }
  }

  /// Parts an actor from its static slot, which is about to go. Its handle stays good.
  void cut_loose(std::uint32_t index);

  /// These give `no_index` if there is no such actor.
  std::uint32_t find_loose(Handle handle) const;

  std::uint32_t find(Id id) const {
    std::uint32_t index = bucket_of(id);
    while (index != no_index && scene_->actors[index].id != id) {
      index = scene_->actors[index].next_by_id;
    }
    return index;
  }

  /// Calls `visit(index)` for each actor. `visit` may add and release any.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Pool* kind : {&kinds_[1], kinds_.data()}) {
      for (std::uint32_t index = kind->begin; index < kind->end; ++index) {
        if (!scene_->has(index, flag::absent)) {
          visit(index);
        }
      }
    }
  }

  /// These add an actor to the list of its type, and remove it.
  void list(std::uint32_t index) const {
    Actor& actor = scene_->actors[index];
    actor.previous_listed = no_index;
    actor.next_listed = std::exchange(scene_->first_actors[actor.group->type_index], index);
    if (actor.next_listed != no_index) {
      scene_->actors[actor.next_listed].previous_listed = index;
    }
    scene_->set(index, flag::listed);
  }

  void unlist(std::uint32_t index) const {
    const Actor& actor = scene_->actors[index];
    (actor.previous_listed != no_index ? scene_->actors[actor.previous_listed].next_listed
                                       : scene_->first_actors[actor.group->type_index]) =
        actor.next_listed;
    if (actor.next_listed != no_index) {
      scene_->actors[actor.next_listed].previous_listed = actor.previous_listed;
    }
  }

  /// A child that would outlive its parent stays a root. Only a hand-made page has such a child.
  void adopt(std::uint32_t parent, std::uint32_t child) const {
    if (scene_->has(parent, flag::doomed) && !scene_->has(child, flag::doomed)) {
      return;
    }
    scene_->actors[child].parent = parent;
    scene_->actors[child].next_sibling = std::exchange(scene_->actors[parent].first_child, child);
  }

  void disown(std::uint32_t child) const {
    if (const std::uint32_t parent = std::exchange(scene_->actors[child].parent, no_index);
        parent != no_index) {
      unlink(scene_->actors[parent].first_child, child, &Actor::next_sibling);
      scene_->actors[child].next_sibling = no_index;
    }
  }

  /// The highest of an actor's ancestors that is an actor too, or else itself.
  std::uint32_t top_of(std::uint32_t index) const {
    while (scene_->actors[index].parent != no_index) {
      index = scene_->actors[index].parent;
    }
    return index;
  }

  /// The slot that follows all of an actor's descendants in a walk of `root`'s family, or
  /// `no_index`.
  std::uint32_t after_descendants(std::uint32_t root, std::uint32_t index) const {
    while (index != root && scene_->actors[index].next_sibling == no_index) {
      index = scene_->actors[index].parent;
    }
    return index != root ? scene_->actors[index].next_sibling : no_index;
  }

  /// Calls `visit(index)` for an actor and its descendants, each before its children. `visit` may
  /// change only the children of the one that it is visiting, so it may run no code of the game's.
  template <class Visit>
  void for_family(std::uint32_t root, Visit visit) const {
    for (std::uint32_t index = root; index != no_index;) {
      visit(index);
      const std::uint32_t child = scene_->actors[index].first_child;
      index = child != no_index ? child : after_descendants(root, index);
    }
  }

 private:
  static constexpr std::uint32_t last_generation = 0xFFFF'0000;

  struct Pool {
    Usage usage;
    std::size_t free_count = 0;
    std::uint32_t first_free = no_index;
    std::uint32_t begin = 0;
    std::uint32_t end = 0;  ///< No slot from here on has ever been used.
  };

  /// Spawned objects come and go most often. Their ids count up, so they get buckets that are side
  /// by side in memory.
  std::uint32_t& bucket_of(Id id) const {
    return id.value / most_serials == spawned_id_base / most_serials
               ? spawned_buckets_[static_cast<std::size_t>(id.value) &
                                  (spawned_buckets_.size() - 1)]
               : buckets_.of(id.value);
  }

  void unlink(std::uint32_t& first, std::uint32_t index, std::uint32_t Actor::*next) const {
    std::uint32_t* link = &first;
    while (*link != index) {
      link = &(scene_->actors[*link].*next);
    }
    *link = scene_->actors[index].*next;
  }

  SceneCore* scene_ = nullptr;
  std::uint32_t first_generation_ = 0;  ///< That of the actors' blocks, which never changes.
  std::span<Spawn> spawns_;
  Buckets buckets_;
  Buckets by_handle_;
  std::span<std::uint32_t> spawned_buckets_;
  std::array<Pool, 2>
      kinds_{};  ///< The first is for baked objects, and the second for spawned ones.
  std::size_t borrowed_count_ = 0;
};

}  // namespace worldbake::detail
