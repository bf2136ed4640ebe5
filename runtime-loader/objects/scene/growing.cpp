#include "runtime-loader/objects/scene/growing.hpp"

#include <algorithm>

#include "runtime-loader/objects/scene/destroying.hpp"
#include "runtime-loader/objects/scene/moving.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"

namespace worldbake::detail {
namespace {

/// What all the members of one family have in common.
struct Lineage {
  FamilyPages source;
  std::uint32_t level = 0;
  std::uint32_t home = no_index;
  unsigned flags = 0;  ///< This may have `borrowed` and `on_copy`.
  Id prefab{};         ///< This and the next are zero for baked objects.
  Id spawned_with{};
  bool is_new = false;  ///< The family is being spawned now, and is constructed as the pass ends.
  bool is_complete = false;  ///< See `tied::is_complete`.
};

unsigned flags_of(const Parked& record) {
  return flag::recorded | (record.has_moved() ? flag::moved | flag::displaced : 0) |
         ((record.ties & tied::adopted) != 0 ? flag::adopted : 0) |
         ((record.ties & tied::orphaned) != 0 ? flag::orphaned : 0) |
         ((record.ties & tied::keeps_loaded) != 0 ? flag::keeps_loaded : 0);
}

class Grower {
 public:
  Grower(SceneState& scene, const Lineage& lineage) : scene_(scene), lineage_(lineage) {}

  void add_descendants(std::uint32_t root) {
    lineage_.source.for_each_descendant(
        scene_.place_of(root), root, [&](const ObjectPlace& place, std::uint32_t parent) {
          // Only a hand-made page has more descendants than were counted.
          if (scene_.table.free_count(is_spawned()) == 0) {
            return no_index;
          }
          return is_spawned() ? add_spawned_child(place, parent) : add_baked_child(place, parent);
        });
  }

  /// Moves a static object, with all that it has, to an actor's slot.
  std::uint32_t convert(std::uint32_t slot, std::uint32_t parent) {
    const ObjectPlace place = scene_.place_of(slot);
    const Handle handle = scene_.handle_of(slot);
    const std::uint32_t index = take(place, Object(place).id(), parent, scene_.flags[slot]);
    scene_.actors[index].handle = handle;
    scene_.words[index] = scene_.words[slot];
    scene_.slot_table[index].link = scene_.slot_table[slot].link;
    if (scene_.has(index, flag::has_storage)) {
      scene_.classes.move_owner(index);
    }
    for (SlotSet* set : {&scene_.waiting, &scene_.deferred, &scene_.condemned, &scene_.leaving,
                         &scene_.untold, &scene_.told}) {
      set->replace(slot, index);
    }
    forward(slot, index);
    put_as_baked(scene_, index);
    show(index);
    return index;
  }

  /// Makes an object that is not loaded, from its record if it has one.
  std::uint32_t make(const ObjectPlace& place, Id id, std::uint32_t parent, Parked* parked) {
    const Parked record = parked != nullptr ? scene_.store.unpark(*parked) : Parked();
    const unsigned happenings = is_spawned() || !id ? record.happenings : scene_.marks.of(id);
    const std::uint32_t index = take(
        place, id, parent,
        (parked != nullptr ? flags_of(record) : 0) | (is_spawned() && id ? flag::recorded : 0) |
            (is_dormant_after(Object(place), happenings) ? flag::dormant : 0));
    if (is_spawned()) {
      const Id member = Object(place).id();
      scene_.table.spawns()[index] = {
          {lineage_.prefab, member},
          lineage_.spawned_with,
          0,
          parked != nullptr ? record.has_saved_fields : has_saved_fields(scene_, member)};
    } else if (const std::uint32_t slot = scene_.pages.slot_of(place);
               slot != no_index && scene_.has(slot, flag::absent)) {
      forward(slot, index);
    }
    record.has_moved() ? put_at(scene_, index, record.placement) : put_as_baked(scene_, index);
    if (id) {
      take_up_parts(scene_, index);
    }
    if (lineage_.is_new) {
      scene_.deferred.add(index);
    } else if (!is_borrowed()) {
      show(index);
      welcome(scene_, index);
    }
    return index;
  }

 private:
  bool is_spawned() const { return static_cast<bool>(lineage_.prefab); }
  bool is_borrowed() const { return (lineage_.flags & flag::borrowed) != 0; }

  std::uint32_t take(const ObjectPlace& place, Id id, std::uint32_t parent, unsigned flags) {
    const std::uint32_t index = scene_.table.take(is_spawned(), id, flags | lineage_.flags);
    Actor& actor = scene_.actors[index];
    point_at(actor, place, lineage_.source.pages);
    actor.level = lineage_.level;
    actor.home = lineage_.home;
    scene_.nodes[index].radius = bounding_radius(Object(place));
    if (parent != no_index) {
      scene_.table.adopt(parent, index);
    }
    if (scene_.has(index, flag::on_copy)) {
      attach_to_copy(scene_, index);
    }
    return index;
  }

  void forward(std::uint32_t slot, std::uint32_t index) {
    scene_.actors[index].static_slot = slot;
    scene_.slot_table[slot].link = index;
    scene_.flags[slot] = 0;
    change(scene_, slot, flag::forwarded);
  }

  // A query may be walking the lists, but the grid can take a node at any time.
  void show(std::uint32_t index) {
    if (scene_.pass_depth == 0) {
      list_actor(scene_, index);
    } else {
      scene_.grid.touch(index);
      scene_.deferred.add(index);
    }
  }

  std::uint32_t add_baked_child(const ObjectPlace& place, std::uint32_t parent) {
    const std::uint32_t slot = scene_.pages.slot_of(place);
    if (is_static_and_present(scene_, slot)) {
      return is_borrowed() ? no_index : convert(slot, parent);
    }
    const Id id = Object(place).id();
    std::uint32_t actor = slot != no_index && scene_.has(slot, flag::forwarded)
                              ? scene_.follow(slot)
                          : id ? scene_.table.find(id)
                               : no_index;
    if (actor != no_index && scene_.has(actor, flag::borrowed) && !is_borrowed() &&
        !scene_.has(actor, has_left_parent)) {
      give_back(scene_, std::exchange(actor, no_index));
    }
    if (actor != no_index) {
      if (!scene_.has(actor, has_left_parent) && scene_.actors[actor].parent == no_index &&
          scene_.table.top_of(parent) != actor) {
        scene_.table.adopt(parent, actor);
      }
      return no_index;
    }
    if (!id) {  // If the parent was static, its missing scenery has been destroyed.
      const Actor& above = scene_.actors[parent];
      return above.handle.index == above.static_slot ? no_index : make(place, id, parent, nullptr);
    }
    Parked* record = scene_.store.find_parked(id);
    const bool is_gone =
        record != nullptr ? record->has_left_parent() : scene_.marks.is_destroyed(id);
    return is_gone ? no_index : make(place, id, parent, record);
  }

  std::uint32_t add_spawned_child(const ObjectPlace& place, std::uint32_t parent) {
    const Id member = Object(place).id();
    if (!member || lineage_.is_new) {
      return make(place, member ? next_spawned_id(scene_) : Id(), parent, nullptr);
    }
    const Id carrier = scene_.actors[parent].id;
    if (Parked* record = scene_.store.find_carried(carrier, [&](const Parked& each) {
          return is_record_of(each, member) && !each.has_left_parent();
        })) {
      return record->is_tombstone() ? no_index : make(place, record->id, parent, record);
    }
    // Nothing is known of this child, so a patch has added it, unless the save could not say.
    const bool has_fields = !lineage_.is_complete && has_saved_fields(scene_, member);
    if (is_anywhere(member) || !scene_.store.reserve(1, has_fields ? 1 : 0)) {
      return no_index;
    }
    if (lineage_.is_complete) {
      scene_.store.park(tombstone_for(next_spawned_id(scene_), carrier, {lineage_.prefab, member},
                                      lineage_.spawned_with));
      return no_index;
    }
    return make(place, next_spawned_id(scene_), parent, nullptr);
  }

  bool is_record_of(const Parked& record, Id member) const {
    return record.origin.member == member && record.spawned_with == lineage_.spawned_with;
  }

  /// A patch can give a child another parent in its prefab.
  bool is_anywhere(Id member) const {
    return find_spawned_with(scene_, lineage_.spawned_with, member) != no_index ||
           std::ranges::any_of(scene_.store.parked(),
                               [&](const Parked& each) { return is_record_of(each, member); });
  }

  SceneState& scene_;
  Lineage lineage_;
};

}  // namespace

void attach_to_copy(SceneState& scene, std::uint32_t index) {
  ++FamilyCopy::of(scene.actors[index].source()).users;
  scene.set(index, flag::on_copy);
  add_use(scene.travellers, scene.has(index, flag::borrowed) ? 0 : 1);
}

void detach_from_copy(SceneState& scene, std::uint32_t index) {
  scene.travellers.used -= scene.has(index, flag::borrowed) ? 0U : 1U;
  scene.room.release(FamilyCopy::of(scene.actors[index].source()));
}

std::size_t count_new_actors(const SceneState& scene, const Seed& seed) {
  std::size_t count = 1;
  seed.source.for_each_descendant(seed.root, 0, [&](const ObjectPlace& place, std::uint32_t) {
    const Id id = seed.source.is_prefab ? Id() : Object(place).id();
    const std::uint32_t actor = id ? scene.table.find(id) : no_index;
    if (actor != no_index ? !scene.has(actor, flag::borrowed)
                          : id && scene.marks.is_destroyed(id)) {
      return no_index;
    }
    ++count;
    return 0U;
  });
  return count;
}

std::uint32_t make_actor(SceneState& scene, std::uint32_t slot) {
  const FamilyPages source = source_of(scene, slot);
  if (count_new_actors(scene, {source, scene.place_of(slot)}) > scene.table.room(false)) {
    return no_index;
  }
  const PageEntry& entry = scene.pages.entry_of(slot);
  Grower grower(scene, {source, entry.level, scene.homes.find_chunk(entry.level, entry.chunk)});
  const std::uint32_t root = grower.convert(slot, no_index);
  grower.add_descendants(root);
  return root;
}

void grow_spawned(SceneState& scene, std::uint32_t root) {
  const Actor& actor = scene.actors[root];
  const Spawn& spawn = scene.table.spawns()[root];
  Grower(scene, {source_of(scene, root), actor.level, actor.home, 0, spawn.origin.prefab,
                 spawn.spawned_with, true})
      .add_descendants(root);
}

std::uint32_t bring_back(SceneState& scene, Id id, std::uint32_t home, const Seed& seed,
                         bool is_borrowed) {
  Parked* record = scene.store.find_parked(id);
  const Parked known = record != nullptr ? *record : Parked();
  Lineage lineage{seed.source,
                  known.level,
                  home,
                  (is_borrowed ? flag::borrowed : 0) | (seed.is_copy ? flag::on_copy : 0),
                  known.origin.prefab,
                  known.spawned_with,
                  false,
                  (known.ties & tied::is_complete) != 0};
  const bool follows_carrier = known.is_spawned() || known.has_left_parent();
  const Id parent_id = follows_carrier ? known.carrier : Object(seed.root).parent();
  const std::uint32_t parent = parent_id ? scene.table.find(parent_id) : no_index;
  if (parent != no_index) {
    lineage.level = scene.actors[parent].level;
  } else if (lineage.level == no_index) {
    const std::uint32_t slot = scene.pages.slot_of(seed.root);
    lineage.level = slot != no_index ? level_of(scene, slot) : scene.rules.homes[home].level;
  }
  Grower grower(scene, lineage);
  const std::uint32_t root = grower.make(seed.root, id, parent, record);
  if (parent == no_index && scene.has(root, flag::adopted)) {
    scene.clear(root, flag::adopted);
    scene.set(root, flag::orphaned);
  }
  grower.add_descendants(root);
  return root;
}

}  // namespace worldbake::detail
