#include "runtime-loader/objects/scene/following.hpp"

#include <algorithm>
#include <array>

#include "runtime-loader/objects/scene/levels.hpp"
#include "runtime-loader/objects/scene/life_cycle.hpp"
#include "runtime-loader/objects/scene/parking.hpp"
#include "runtime-loader/objects/scene/slots.hpp"
#include "runtime-loader/objects/scene/spawning.hpp"
#include "runtime-loader/objects/scene/wanting.hpp"

namespace worldbake::detail {
namespace {

using Route = Parked::Route;

constexpr float unwanted = -1;

/// An object makes way only for one that is this much nearer, so that two do not take turns.
constexpr float clearly_further = 1.125F;

/// What there can be too little of.
enum class Need { spawned_slots, baked_slots, traveller_room };

Need slots_for(bool is_spawned) {
  return is_spawned ? Need::spawned_slots : Need::baked_slots;
}

Status too_many_travellers() {
  return Status(Code::travellers_full, "settings.max_travellers");
}

/// The furthest family beyond `distance` that has some of what is needed, or `no_index`.
std::uint32_t find_further(const SceneState& scene, Need need, float distance) {
  std::uint32_t furthest = no_index;
  float limit = distance * clearly_further;
  scene.table.for_each([&](std::uint32_t top) {
    if (scene.actors[top].parent != no_index || !scene.has(top, flag::recorded)) {
      return;
    }
    bool has_any = false;
    scene.table.for_family(top, [&](std::uint32_t index) {
      has_any = has_any ||
                (need == Need::traveller_room ? scene.has(index, flag::on_copy)
                                              : need == slots_for(scene.table.is_spawned(index)));
    });
    if (const float own = has_any ? urgency_of(scene, top).value_or(2e30F) : 0; own > limit) {
      limit = own;
      furthest = top;
    }
  });
  return furthest;
}

/// Parks what is further away than `distance` until `fits()`, and returns whether that happened.
template <class Fits>
bool make_way(SceneState& scene, Need need, float distance, Fits fits) {
  while (!fits()) {
    const std::uint32_t further = find_further(scene, need, distance);
    if (further == no_index) {
      return false;
    }
    park_family(scene, further);
    scene.following.has_changed_families = true;
  }
  return true;
}

bool make_way_for_travellers(SceneState& scene, std::size_t count, float distance) {
  return count <= scene.travellers.capacity && make_way(scene, Need::traveller_room, distance, [&] {
           return scene.travellers.used + count <= scene.travellers.capacity;
         });
}

FamilyCopy* make_copy(SceneState& scene, const Draft& draft, float distance) {
  FamilyCopy* copy = nullptr;
  make_way(scene, Need::traveller_room, distance,
           [&] { return (copy = scene.room.add(draft)) != nullptr; });
  return copy;
}

bool make_way_for_actors(SceneState& scene, std::size_t count, bool is_spawned, float distance) {
  return count <= scene.table.usage(is_spawned).capacity &&
         make_way(scene, slots_for(is_spawned), distance,
                  [&] { return count <= scene.table.room(is_spawned); });
}

/// Says where a wanted object is to come from. One whose chunk is on its way waits for that.
Route choose_route(const SceneState& scene, const Parked& record) {
  if (find_seed(scene, record)) {
    return Route::from_pages;
  }
  if (record.is_spawned() &&
      holder_of_prefab(scene, record.origin.prefab, record.level) != nullptr) {
    return Route::with_prefab;
  }
  if (record.home == no_index) {
    return Route::none;
  }
  const HomeRecord& home = scene.rules.homes[record.home];
  const LoadedLevel* level = loaded_level(scene, home.level);
  const bool is_coming = level != nullptr && home.is_prefab == 0 &&
                         level->directory().is_chunk(home.unit) &&
                         level->units()[home.unit].is_needed;
  return is_coming ? Route::none : Route::from_file;
}

class Review {
 public:
  Review(SceneState& scene, bool may_fetch)
      : scene_(scene), state_(scene.following), may_fetch_(may_fetch) {}

  void run(bool asks_chunks) {
    state_.shortage = {};
    // Once a family is back, what it has adopted can follow. One that has made way is still wanted.
    for (bool is_first = true; is_first || std::exchange(state_.has_changed_families, false);
         is_first = false) {
      rate(asks_chunks && is_first);
      for (Fetcher::Order& order : scene_.fetcher.fetched()) {
        if (order.object && take_in(order)) {
          scene_.fetcher.finish_order(order);
        }
      }
      while (admit_nearest()) {
      }
    }
    if (is_room_short_) {  // The copies that a refusal itself frees are no reason to try again.
      state_.freed_count = scene_.room.freed_count();
    }
  }

 private:
  /// Gives each record its distance. Those that are to come back next also get a route.
  void rate(bool asks_chunks) {
    const std::span<Parked> records = scene_.store.parked();
    for (Parked& record : records) {
      record.distance =
          urgency_of(scene_, record, asks_chunks || record.distance >= 0).value_or(unwanted);
      record.route = Route::none;
    }
    for (Parked& record : records) {
      if (record.carrier && !record.is_tombstone()) {
        pass_on_to_carriers(record);
      }
    }
    state_.must_rate = false;
    for (Parked& record : records) {
      record.has_failed = record.has_failed && record.distance >= 0;
      if (record.has_failed) {
        fall_short(state_.failure);
      } else if (record.distance >= 0 &&
                 !(record.carrier && scene_.store.find_parked(record.carrier) != nullptr)) {
        route(record);
      }
    }
  }

  /// A family is loaded whole, so a wanted member makes its carriers wanted, and a loaded carrier
  /// makes its members so.
  void pass_on_to_carriers(Parked& record) {
    if (const std::uint32_t loaded = scene_.table.find(record.carrier); loaded != no_index) {
      record.distance = urgency_of(scene_, scene_.table.top_of(loaded)).value_or(0);
    }
    Parked* carrier = record.distance >= 0 ? scene_.store.find_parked(record.carrier) : nullptr;
    for (unsigned step = 0; carrier != nullptr && step < most_carriers; ++step) {
      carrier->distance =
          carrier->distance >= 0 ? std::min(carrier->distance, record.distance) : record.distance;
      carrier = carrier->carrier ? scene_.store.find_parked(carrier->carrier) : nullptr;
    }
  }

  void route(Parked& record) {
    state_.must_rate = true;
    record.route = choose_route(scene_, record);
    if (record.route == Route::with_prefab &&
        !is_prefab_held(scene_, record.origin.prefab, record.level)) {
      serve_tickets(scene_.world);
    }
  }

  void fall_short(const Status& status) {
    state_.shortage = state_.shortage ? status : state_.shortage;
  }

  bool can_admit(const Parked& record) const {
    return record.route == Route::from_pages ? !is_short_[record.is_spawned() ? 1 : 0]
                                             : record.route == Route::from_file && may_fetch_ &&
                                                   !is_room_short_ && scene_.fetcher.can_add();
  }

  /// Deals with the nearest few of the records that have a route, and returns whether there were
  /// any.
  bool admit_nearest() {
    std::array<std::pair<float, Id>, Fetcher::batch_size + 1> nearest;
    std::size_t count = 0;
    for (const Parked& record : scene_.store.parked()) {
      if (can_admit(record)) {
        nearest[count++] = {record.distance, record.id};
        std::push_heap(nearest.data(), nearest.data() + count);
        if (count == nearest.size()) {
          std::pop_heap(nearest.data(), nearest.data() + count--);
        }
      }
    }
    std::sort_heap(nearest.data(), nearest.data() + count);
    for (const auto& [distance, id] : std::span(nearest).first(count)) {
      if (Parked* record = scene_.store.find_parked(id); record != nullptr && can_admit(*record)) {
        std::exchange(record->route, Route::none) == Route::from_pages
            ? admit(*record, *find_seed(scene_, *record))
            : order(*record);
      }
    }
    return count != 0;
  }

  /// `record` is a copy, since making way moves the records about.
  void admit(const Parked record, const Seed& seed) {
    const std::size_t count = count_new_actors(scene_, seed);
    if (!make_way_for_actors(scene_, count, record.is_spawned(), record.distance)) {
      is_short_[record.is_spawned() ? 1 : 0] =
          count <= scene_.table.usage(record.is_spawned()).capacity;
      return seed.is_copy ? refuse(record, too_many_actors(record.is_spawned()))
                          : fall_short(too_many_actors(record.is_spawned()));
    }
    if (scene_.store.find_parked(record.id) == nullptr || count_new_actors(scene_, seed) > count ||
        (record.carrier && scene_.store.find_parked(record.carrier) != nullptr)) {
      return;  // Making way has changed the family, so it waits for the next review.
    }
    scene_.table.for_family(
        bring_back(scene_, record.id, record.home, seed, false), [&](std::uint32_t index) {
          state_.has_changed_families =
              state_.has_changed_families ||
              scene_.store.find_carried(scene_.actors[index].id, [](const Parked& each) {
                return !each.is_tombstone();
              }) != nullptr;
        });
  }

  /// Fetching is dear. So once an object has been refused, none is fetched until some room has come
  /// free, or something further away could make way.
  void order(const Parked& record) {
    const Parked* refused = state_.refused ? scene_.store.find_parked(state_.refused) : nullptr;
    if (refused != nullptr && refused->distance >= 0 &&
        state_.freed_count == scene_.room.freed_count() &&
        find_further(scene_, need_of(state_.refusal), record.distance) == no_index &&
        (state_.refusal.code() == Code::travellers_full ||
         scene_.table.room(refused->is_spawned()) == 0)) {
      is_room_short_ = true;
      return fall_short(state_.refusal);
    }
    scene_.fetcher.add(record.id, record.baked_id(), record.home);
  }

  static Need need_of(const Status& refusal) {
    return refusal.code() == Code::travellers_full
               ? Need::traveller_room
               : slots_for(refusal.code() == Code::too_many_spawned);
  }

  void refuse(const Parked& record, const Status& status) {
    if (!std::exchange(is_room_short_, true)) {
      state_.refused = record.id;
      state_.refusal = status;
    }
    fall_short(status);
  }

  void fail(Id id, const Status& status) {
    if (Parked* record = scene_.store.find_parked(id)) {
      record->has_failed = true;
      fall_short(state_.failure = status);
    }
  }

  /// Takes a fetched family as far as it can go, and returns whether its order is done with.
  bool take_in(Fetcher::Order& order) {
    Parked* parked = scene_.store.find_parked(order.object);
    if (parked == nullptr || parked->route != Route::from_file || order.outcome == Code::loading) {
      return true;
    }
    parked->route = Route::none;
    const Parked record = *parked;
    if (order.outcome != Code::ok) {
      fail(record.id, scene_.fetcher.failure());
      return true;
    }
    if (order.copy == nullptr && (is_room_short_ || !find_room(record, order))) {
      return true;
    }
    const Status status = scene_.room.status_of(*order.copy);
    if (status.code() == Code::loading) {
      return false;
    }
    const FamilyPages source = family_pages(scene_, order.copy->pages(), record.is_spawned());
    const Seed seed{source, *place_at(scene_.schema, *source.pages[0], 0), true};
    if (!status) {
      fail(record.id, status);
    } else if (make_way_for_travellers(scene_, count_new_actors(scene_, seed), record.distance)) {
      admit(record, seed);
    } else {
      refuse(record, too_many_travellers());
    }
    return true;
  }

  bool find_room(const Parked& record, Fetcher::Order& order) {
    if (order.draft.page_count > scene_.travellers.capacity) {
      fail(record.id, too_many_travellers());
    } else if (!make_way_for_travellers(scene_, 1, record.distance)) {
      refuse(record, too_many_travellers());
    } else if (order.copy = make_copy(scene_, order.draft, record.distance);
               order.copy == nullptr) {
      scene_.room.is_empty() ? fail(record.id, too_large_to_travel())
                             : refuse(record, too_large_to_travel());
    }
    return order.copy != nullptr;
  }

  SceneState& scene_;
  Following& state_;
  bool may_fetch_;
  /// Whether the slots have run out, of baked and of spawned actors.
  std::array<bool, 2> is_short_{};
  bool is_room_short_ = false;
};

}  // namespace

std::optional<Seed> find_seed(const SceneState& scene, const Parked& record) {
  if (record.is_spawned()) {
    const PageList pages = pages_of_prefab(scene, record.origin.prefab, record.level);
    const FamilyPages source = family_pages(scene, pages, true);
    const std::optional<ObjectPlace> root = source.find(scene.schema, record.origin.member);
    return root ? std::optional(Seed{source, *root}) : std::nullopt;
  }
  const std::optional<ObjectPlace> root = scene.world.ask_levels(
      [&](const LoadedLevel& level) { return level.find_object(record.id); });
  const std::uint32_t slot = root ? scene.pages.slot_of(*root) : no_index;
  return slot != no_index ? std::optional(Seed{source_of(scene, slot), *root}) : std::nullopt;
}

void park_unwanted(SceneState& scene) {
  scene.table.for_each([&](std::uint32_t index) {
    if (scene.actors[index].parent == no_index && !urgency_of(scene, index)) {
      park_family(scene, index, reason_for_leaving(scene));
    }
  });
}

void review(SceneState& scene, bool may_fetch) {
  Following& state = scene.following;
  const bool has_new_chunks = std::exchange(state.has_new_chunks, false);
  const bool has_new_wishes =
      std::exchange(state.wish_count, scene.world.wish_count) != scene.world.wish_count;
  if (std::exchange(state.has_moved, false) || has_new_chunks || has_new_wishes) {
    park_unwanted(scene);
  }
  scene.room.update();
  if (has_new_chunks || has_new_wishes || state.must_rate || !scene.fetcher.fetched().empty()) {
    Review(scene, may_fetch).run(has_new_chunks);
    scene.room.update();
  }
}

void bring_back_at_home(SceneState& scene, Id id) {
  const Parked* record = scene.store.find_parked(id);
  if (record == nullptr || record->carrier || !urgency_of(scene, *record, true)) {
    return;
  }
  if (const std::optional<Seed> seed = find_seed(scene, *record);
      seed && count_new_actors(scene, *seed) <= scene.table.room(false)) {
    bring_back(scene, id, record->home, *seed, false);
  }
}

void take_along(SceneState& scene, std::uint32_t root, float distance) {
  const Handle handle = scene.handle_of(root);
  const PageList pages = scene.actors[root].source();
  std::size_t count = 0;
  scene.table.for_family(root, [&](std::uint32_t index) {
    count += scene.actors[index].pages == pages.data() ? 1U : 0U;
  });
  const Id id = Object(scene.place_of(root)).id();
  Draft draft;
  if (!make_way_for_travellers(scene, count, distance) ||
      scene.fetcher.copy_loaded(pages, id, draft) != Code::ok) {
    return;
  }
  FamilyCopy* copy = make_copy(scene, draft, distance);
  if (copy == nullptr) {
    return;
  }
  if (root = scene.locate(handle); root != no_index) {
    scene.table.for_family(root, [&](std::uint32_t index) {
      Actor& actor = scene.actors[index];
      const std::uint32_t ordinal = ordinal_of(scene.place_of(index));
      const auto item = std::ranges::find_if(draft.items, [&](const Draft::Item& each) {
        return each.source_ordinal == ordinal && each.source_page < pages.size() &&
               pages[each.source_page] == actor.page;
      });
      if (item != draft.items.end() && scene.travellers.used < scene.travellers.capacity) {
        if (actor.static_slot != no_index) {
          hide(scene, actor.static_slot);
        }
        scene.table.cut_loose(index);
        point_at(actor, *place_at(scene.schema, *copy->pages()[item->number], 0), copy->pages());
        attach_to_copy(scene, index);
      }
    });
    ++scene.epoch;
  }
  scene.room.release(*copy);
}

}  // namespace worldbake::detail
