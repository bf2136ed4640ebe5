// Loads what a game asks for with tickets.
//
// An update serves them in two steps, around the unloading. Before it, `hold` says which loaded
// units are still asked for. After it, `admit` starts on the new ones. So a game can swap one
// language for another in a room that holds only one, and a unit is loaded whole or not at all.
//
// A wish names its target by hashes, and is looked up again whenever it is needed. That is what
// lets a ticket outlast its level and a reload.

#include <utility>

#include "runtime-loader/world/world_state.hpp"
#include "worldbake/ticket.hpp"
#include "worldbake/world.hpp"

namespace worldbake {
namespace detail {
namespace {

/// What a wish is for, in the levels that are loaded now.
struct TicketTarget {
  LevelPlace* place = nullptr;  ///< This is null if the wish's level is away.
  std::uint32_t unit = no_index;
  bool loads_with_level = false;

  bool is_on_demand() const { return unit != no_index && !loads_with_level; }
  UnitState& state() const { return place->level()->units()[unit]; }
};

std::uint32_t find_chunk(const Directory& directory, const Wish& wish) {
  const auto is_it = [&](std::uint32_t chunk) {
    return id_of(directory.name_of(chunk)) == wish.id;
  };
  if (directory.is_chunk(wish.last_chunk) && is_it(wish.last_chunk)) {
    return wish.last_chunk;
  }
  for (std::uint32_t chunk = 0; directory.is_chunk(chunk); ++chunk) {
    if (is_it(chunk)) {
      return chunk;
    }
  }
  return no_index;
}

TicketTarget find_in(LevelPlace& place, const Wish& wish) {
  const Directory& directory = place.level()->directory();
  std::uint32_t unit = no_index;
  if (wish.kind == Wish::Kind::chunk) {
    unit = find_chunk(directory, wish);
  } else if (wish.kind == Wish::Kind::prefab) {
    const ChunkRecord* prefab = directory.find_prefab(wish.id);
    unit = prefab != nullptr ? directory.unit_of(*prefab) : no_index;
  } else {
    unit = directory.find_request(wish.id, wish.resource_kind);
    const std::uint32_t resource = directory.find_resource(wish.id, wish.resource_kind);
    if (unit == no_index && resource != no_index) {
      return {&place, no_index, directory.resources[resource].is_streamed == 0};
    }
  }
  if (unit == no_index) {
    return {&place};
  }
  const ChunkRecord& record = directory.unit(unit);
  return {&place, record.is_on_demand != 0 ? unit : no_index, record.loads_with_level != 0};
}

TicketTarget find_target(WorldState& world, const Wish& wish) {
  for (LevelPlace& place : world.places) {
    if (place.level() != nullptr && id_of(place.level()->name()) == wish.level) {
      return find_in(place, wish);
    }
  }
  return {};
}

Status no_room_for(const TicketTarget& target) {
  return Status(Code::on_demand_full, target.place->level()->directory().name_of(target.unit));
}

/// Calls `visit(TicketTarget)` for each prefab of a loaded level that loads on demand.
template <class Visit>
void for_each_prefab(WorldState& world, Visit visit) {
  for (LevelPlace& place : world.places) {
    const LoadedLevel* level = place.level();
    for (std::uint32_t unit = level != nullptr ? level->record().chunk_count : 0;
         level != nullptr && unit < level->units().size() && !level->directory().is_request(unit);
         ++unit) {
      if (level->directory().unit(unit).loads_with_level == 0) {
        visit(TicketTarget{&place, unit});
      }
    }
  }
}

/// Works out afresh which of the needed units are held. The streamers then unload the others.
void hold(WorldState& world) {
  Tickets& tickets = world.tickets;
  if (!tickets.has_changed && !tickets.holds_prefabs) {
    return;
  }
  tickets.has_changed = false;
  tickets.is_waiting = true;
  for (LevelPlace& place : world.places) {
    if (Streamer* streamer = place.streamer()) {
      streamer->let_go();
    }
  }
  for_each_prefab(world, [](const TicketTarget& prefab) { prefab.state().is_held = false; });
  tickets.holds_prefabs = world.follower != nullptr && world.follower->hold_prefabs();
  for (Wish* wish = tickets.first; wish != nullptr; wish = wish->next) {
    if (const TicketTarget target = find_target(world, *wish); target.is_on_demand()) {
      wish->last_chunk = target.unit;
      target.state().is_held = target.state().is_held || target.state().is_needed;
    }
  }
}

/// Starts to load what is wished for and not yet needed, as far as there is room for it.
class Admission {
 public:
  explicit Admission(WorldState& world)
      : world_(world), tickets_(world.tickets), may_wait_(world.queue.holds_unwanted()) {}

  void run(const Announcer& announcer) {
    tickets_.is_waiting = false;
    tickets_.refusal = {};
    // Spawned objects come first, because they are part of the game's state.
    for_each_prefab(world_, [&](const TicketTarget& prefab) {
      if (prefab.state().is_held) {
        admit(prefab);
      }
    });
    for (Wish* wish = tickets_.first; wish != nullptr; wish = wish->next) {
      const TicketTarget target = find_target(world_, *wish);
      const bool fits = !target.is_on_demand() || admit(target);
      wish->is_refused = !fits && (wish->is_refused || !may_wait_);
      wish->is_told = wish->is_told && wish->is_refused;
    }
    for (LevelPlace& place : world_.places) {
      if (has_admitted_ && place.streamer() != nullptr) {
        place.streamer()->review(announcer);
      }
    }
    announce_refusals(announcer);
  }

 private:
  bool admit(const TicketTarget& target) {
    LoadingContext& context = world_.context;
    const std::size_t peak = context.on_demand.buffer.usage.peak;
    const bool was_needed = target.state().is_needed;
    if (was_needed || target.place->streamer()->admit(target.unit)) {
      target.state().is_held = true;
      has_admitted_ = has_admitted_ || !was_needed;
      return true;
    }
    context.on_demand.buffer.usage.peak = peak;
    tickets_.is_waiting = tickets_.is_waiting || may_wait_;
    if (tickets_.refusal) {
      tickets_.refusal = no_room_for(target);
    }
    return false;
  }

  // Whoever hears of one may move or release any ticket, so the search starts again each time.
  void announce_refusals(const Announcer& announcer) {
    for (Wish* wish = tickets_.first; wish != nullptr;) {
      if (wish->is_refused && !std::exchange(wish->is_told, true)) {
        const TicketTarget target = find_target(world_, *wish);
        announcer.unit_failed(*target.place->level(), target.unit, no_room_for(target));
        wish = tickets_.first;
      } else {
        wish = wish->next;
      }
    }
  }

  WorldState& world_;
  Tickets& tickets_;
  bool may_wait_;
  bool has_admitted_ = false;
};

void admit(WorldState& world, const Announcer& announcer) {
  if (world.tickets.is_waiting || !world.tickets.refusal) {
    Admission(world).run(announcer);
  }
}

/// Makes the neighbours of a wish in the list point at it.
void link_neighbours(Wish& wish) {
  (wish.previous != nullptr ? wish.previous->next : wish.world->tickets.first) = &wish;
  (wish.next != nullptr ? wish.next->previous : wish.world->tickets.last) = &wish;
}

}  // namespace

void serve_tickets(WorldState& world) {
  world.tickets.hold = hold;
  world.tickets.admit = admit;
  world.tickets.has_changed = true;
}

}  // namespace detail

using detail::Wish;

Ticket::Ticket(detail::WorldState& world, const Wish& wish) : wish_(wish) {
  wish_.world = &world;
  wish_.previous = world.tickets.last;
  detail::link_neighbours(wish_);
  detail::serve_tickets(world);
}

Ticket& Ticket::operator=(Ticket&& other) noexcept {
  if (this != &other) {
    release();
    wish_ = std::exchange(other.wish_, {});
    if (wish_.world != nullptr) {
      detail::link_neighbours(wish_);
    }
  }
  return *this;
}

void Ticket::release() {
  if (wish_.world != nullptr) {
    detail::Tickets& tickets = wish_.world->tickets;
    (wish_.previous != nullptr ? wish_.previous->next : tickets.first) = wish_.next;
    (wish_.next != nullptr ? wish_.next->previous : tickets.last) = wish_.previous;
    tickets.has_changed = true;
  }
  wish_ = {};
}

Status Ticket::status() const {
  const detail::TicketTarget target =
      wish_.world != nullptr ? detail::find_target(*wish_.world, wish_) : detail::TicketTarget();
  if (target.place == nullptr) {
    return Status(Code::not_loaded);
  }
  if (!target.is_on_demand()) {
    return Status(target.loads_with_level ? Code::ok : Code::not_on_demand);
  }
  const detail::LoadedLevel& level = *target.place->level();
  if (target.state().is_needed) {
    return level.status_of(target.unit);
  }
  return wish_.is_refused ? detail::no_room_for(target)
                          : Status(Code::loading, level.directory().name_of(target.unit));
}

// What loads on demand is preferred, because a ticket for a level's own copy would end with it.
Result<Ticket> World::issue_ticket(Wish wish, std::string_view name, std::string_view level_name) {
  for (detail::LevelPlace& place : state_->places) {
    const detail::LoadedLevel* level = place.level();
    if (level == nullptr || (!level_name.empty() && level->name() != level_name)) {
      continue;
    }
    if (wish.kind == Wish::Kind::chunk) {
      wish.last_chunk = level->directory().find_chunk(name);
      if (wish.last_chunk == detail::no_index) {
        continue;
      }
    }
    const detail::TicketTarget target = detail::find_in(place, wish);
    if (target.is_on_demand() || (target.loads_with_level && !wish.level)) {
      wish.level = id_of(level->name());
    }
    if (target.is_on_demand()) {
      break;
    }
  }
  if (!wish.level) {
    return Status(Code::not_on_demand, name);
  }
  must_close_ = true;
  return Ticket(*state_, wish);
}

Result<Ticket> World::request_resource(Id id, ResourceKind kind) {
  return issue_ticket({{}, id, Wish::Kind::resource, kind}, {});
}

Result<Ticket> World::request_resource(std::string_view name, ResourceKind kind) {
  return issue_ticket({{}, id_of(name), Wish::Kind::resource, kind}, name);
}

Result<Ticket> World::request_prefab(Id id) {
  return issue_ticket({{}, id, Wish::Kind::prefab}, {});
}

Result<Ticket> World::request_prefab(std::string_view name) {
  return issue_ticket({{}, id_of("", name), Wish::Kind::prefab}, name);
}

Result<Ticket> World::request_chunk(std::string_view name) {
  const std::size_t colon = name.find(':');
  const std::string_view chunk = name.substr(colon + 1);
  return issue_ticket({{}, id_of(chunk), Wish::Kind::chunk}, chunk,
                      name.substr(0, colon != std::string_view::npos ? colon : 0));
}

}  // namespace worldbake
