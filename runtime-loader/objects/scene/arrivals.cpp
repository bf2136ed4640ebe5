#include "runtime-loader/objects/scene/arrivals.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

#include "runtime-loader/objects/scene/destroying.hpp"
#include "runtime-loader/objects/scene/following.hpp"
#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/recording.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/scene/wanting.hpp"

namespace worldbake::detail {
namespace {

constexpr LevelRole arrival_order[] = {LevelRole::resident, LevelRole::airlock,
                                       LevelRole::ordinary};

/// Sets a block's objects up as they were baked, in a step for each run.
void start_block(SceneState& scene, const SlotBlock& block, SlotMask slots) {
  for (auto each = block.first_run; each != no_index; each = scene.runs[each].next_in_block) {
    const Run& run = scene.runs[each];
    SlotMask awake = SlotMask::of(run.first, run.count);
    const std::uint32_t dormancy = run.group->offset_of(Column::dormant);
    for (std::uint32_t row = 0; dormancy != 0 && row < run.count; ++row) {
      if (block.page->at<bool>(dormancy)[run.first_row + row]) {
        change(scene, run.first + row, flag::dormant);
        awake.bits ^= SlotMask::of(run.first + row).bits;
      }
    }
    if (scene.classes.class_of(*run.group) != nullptr) {
      scene.waiting.add(awake);
    }
  }
  if (scene.has_observer()) {
    scene.untold.add(slots);
  }
}

/// Calls `visit(Id)` for each object of a chunk that may not be as it was baked.
template <class Visit>
void for_each_marked(const SceneState& scene, const LoadedLevel& level, std::uint32_t chunk,
                     Visit visit) {
  if (scene.figures.is_version_1 && !scene.store.empty()) {
    for (const Object object : Chunk(level, chunk).objects()) {
      if (object.id()) {
        visit(object.id());
      }
    }
  }
  const std::uint32_t home = scene.homes.find_chunk(index_of(scene, level), chunk);
  const Range entries = home != no_index ? scene.homes.entries_of(home) : Range();
  const std::span<const std::uint8_t> marks = entries.of(scene.marks.by_entry());
  for (std::size_t first = 0; first < marks.size(); first += 8) {
    const std::span some = marks.subspan(first, std::min<std::size_t>(8, marks.size() - first));
    if (some.size() == 8 && load<std::uint64_t>(std::as_bytes(some).data()) == 0) {
      continue;
    }
    for (std::size_t index = 0; index < some.size(); ++index) {
      if (some[index] != 0) {
        visit(Id{scene.rules.named_ids[entries.first + first + index]});
      }
    }
  }
}

void take_up_state(SceneState& scene, std::uint32_t slot, Id id) {
  const unsigned happenings = scene.marks.of(id);
  const bool is_destroyed = (happenings & happened::destroyed) != 0;
  if (is_destroyed || scene.table.find(id) != no_index || scene.store.find_parked(id) != nullptr) {
    hide_family(scene, slot);
    if (is_destroyed) {  // A patch may have given it more descendants.
      destroy_baked_descendants(scene, source_of(scene, slot), scene.place_of(slot));
    }
  } else if (is_static_and_present(scene, slot)) {
    scene.waiting.remove(slot);
    is_dormant_after(Object(scene.place_of(slot)), happenings) ? change(scene, slot, flag::dormant)
                                                               : scene.clear(slot, flag::dormant);
    welcome(scene, slot);
    take_up_parts(scene, slot);
  }
}

bool is_read_from(const SceneState& scene, std::uint32_t index, PageList pages) {
  const PageHeader* const* own = scene.actors[index].pages;
  return !std::less()(own, pages.data()) && std::less()(own, pages.data() + pages.size());
}

/// Calls `visit(index)` for each actor that is read from some pages while its parent is not.
template <class Visit>
void for_each_root_in(SceneState& scene, PageList pages, Visit visit) {
  scene.table.for_each([&](std::uint32_t index) {
    const std::uint32_t parent = scene.actors[index].parent;
    if (is_read_from(scene, index, pages) &&
        (parent == no_index || !is_read_from(scene, parent, pages))) {
      visit(index);
    }
  });
}

// What a traveller has adopted from the same pages is a root only once the traveller has left them.
void take_travellers_along(SceneState& scene, PageList pages) {
  for (bool has_taken = scene.travellers.capacity != 0; std::exchange(has_taken, false);) {
    for_each_root_in(scene, pages, [&](std::uint32_t root) {
      const std::uint32_t top = scene.table.top_of(root);
      const Actor& actor = scene.actors[root];
      const bool can_travel = scene.has(top, flag::recorded) && actor.id &&
                              !is_bound_to_chunk(actor.home, scene.table.is_spawned(root));
      if (const std::optional<float> distance =
              can_travel ? urgency_of(scene, top) : std::nullopt) {
        const Handle handle = scene.handle_of(root);
        take_along(scene, root, *distance);
        const std::uint32_t now = scene.locate(handle);
        has_taken = has_taken || (now != no_index && scene.has(now, flag::on_copy));
      }
    });
  }
}

}  // namespace

void hide_family(SceneState& scene, std::uint32_t slot) {
  const auto hide_if_present = [&](std::uint32_t each) {
    if (!is_static_and_present(scene, each)) {
      return no_index;
    }
    hide(scene, each);
    return 0U;
  };
  source_of(scene, slot)
      .for_each_descendant(scene.place_of(slot), hide_if_present(slot),
                           [&](const ObjectPlace& place, std::uint32_t /*parent*/) {
                             return hide_if_present(scene.pages.slot_of(place));
                           });
}

void add_chunk(SceneState& scene, const LoadedLevel& level, std::uint32_t chunk) {
  const PageList pages = level.pages_of(level.directory().chunks[chunk]);
  if (!scene.pages.add_chunk(pages, index_of(scene, level), chunk)) {
    // The counts in the manifest are wrong, so the file is damaged.
    scene.failure = Status(Code::damaged, FileName().view());
    return;
  }
  scene.following.has_new_chunks = true;
  scene.pages.for_each_block(
      pages, [&](const SlotBlock& block, SlotMask slots) { start_block(scene, block, slots); });
  {
    const InnerPass pass(scene);
    for_each_marked(scene, level, chunk, [&](Id id) {
      const std::optional<ObjectPlace> place = level.find_object(id);
      if (const std::uint32_t slot = place ? scene.pages.slot_of(*place) : no_index;
          slot != no_index) {
        take_up_state(scene, slot, id);
      }
    });
  }
  if (!scene.store.parked().empty()) {
    for_each_marked(scene, level, chunk, [&](Id id) { bring_back_at_home(scene, id); });
  }
}

void remove_pages(SceneState& scene, PageList pages, ObjectEvent::Kind reason) {
  scene.following.has_new_chunks = true;
  if (reason != ObjectEvent::Kind::replaced) {
    take_travellers_along(scene, pages);
  }
  dismiss_all(scene, reason, [&] {
    if (scene.has_observer() || !scene.classes.classes().empty()) {
      scene.pages.for_each_block(pages, [&](const SlotBlock& block, SlotMask slots) {
        SlotMask(block.is_changed ? slots : SlotMask()).for_each([&](std::uint32_t slot) {
          slots.bits ^= scene.has(slot, flag::forwarded) ? SlotMask::of(slot).bits : 0;
        });
        scene.leaving.add(slots);
      });
      for_each_root_in(scene, pages, [&](std::uint32_t root) {
        scene.table.for_family(root, [&](std::uint32_t index) { scene.leaving.add(index); });
      });
    }
  });
  for_each_root_in(scene, pages, [&](std::uint32_t root) { park_dismissed(scene, root); });
  scene.pages.for_each_block(pages, [&](const SlotBlock& block, SlotMask slots) {
    leave_sets(scene, slots);
    SlotMask(block.is_changed ? slots : SlotMask()).for_each([&](std::uint32_t slot) {
      if (scene.has(slot, flag::edited)) {
        hide(scene, slot);
      }
    });
  });
  // A new page takes the blocks that were freed last, so this keeps a chunk's blocks in order.
  std::for_each(pages.rbegin(), pages.rend(), [&](const PageHeader* page) {
    if (page != nullptr) {
      scene.pages.remove_page(*page);
    }
  });
}

void attach(SceneState& scene) {
  for (const LevelRole role : arrival_order) {
    if (LoadedLevel* level = scene.world.place(role).level()) {
      scene.level_arrived(*level);
      for (std::uint32_t chunk = 0; level->directory().is_chunk(chunk); ++chunk) {
        if (level->is_loaded(chunk)) {
          add_chunk(scene, *level, chunk);
        }
      }
    }
  }
  scene.world.invalidate();
  if (scene.world.manifest.extras.on_demand_blocks != 0) {
    serve_tickets(scene.world);
  }
}

void detach(SceneState& scene) {
  give_back_borrowed(scene);
  scene.fetcher.cancel();
  scene.is_detaching = true;
  for (std::size_t place = std::size(arrival_order); place-- > 0;) {
    if (LoadedLevel* level = scene.world.place(arrival_order[place]).level()) {
      for (std::uint32_t chunk = 0; level->directory().is_chunk(chunk); ++chunk) {
        if (level->is_loaded(chunk)) {
          scene.chunk_leaving(*level, chunk);
        }
      }
      scene.level_leaving(*level);
    }
  }
  scene.is_detaching = false;
  assert(scene.table.empty());
}

}  // namespace worldbake::detail
