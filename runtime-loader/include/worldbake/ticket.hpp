#pragma once

#include <cstdint>
#include <utility>

#include "worldbake/status.hpp"
#include "worldbake/values/links.hpp"

namespace worldbake {

namespace detail {

struct WorldState;

/// What a ticket asks for, in terms that mean the same in any bake.
struct Wish {
  enum class Kind : std::uint8_t { chunk, prefab, resource };

  Id level;  ///< The hash of the name of the level that has it.
  Id id;     ///< Its id or, for a chunk, the hash of its name.
  Kind kind = Kind::chunk;
  ResourceKind resource_kind = ResourceKind::raw;
  bool is_refused = false;       ///< There was no room for it at the last update.
  bool is_told = false;          ///< That refusal has been announced.
  std::uint32_t last_chunk = 0;  ///< Where the chunk was last found.

  // The wishes of a world are a list, in the order in which they were made.
  WorldState* world = nullptr;
  Wish* previous = nullptr;
  Wish* next = nullptr;
};

}  // namespace detail

/// Keeps something that is baked `on_demand` loaded, for as long as the game holds it. Get one from
/// `World::request` and its like. Any number of tickets may be for the same thing.
///
/// Loading starts, and unloading happens, in the next `update`. A ticket holds through a `reload`.
/// One for a chunk waits while the chunk's level is away, and one whose world has ended is empty.
/// Moving or releasing a ticket changes its world, so do that on the thread that updates the world.
class Ticket {
 public:
  /// An empty ticket, which is for nothing.
  Ticket() = default;

  Ticket(Ticket&& other) noexcept { *this = std::move(other); }
  Ticket& operator=(Ticket&& other) noexcept;
  ~Ticket() { release(); }

  /// Success once the thing can be used. Until then it is `loading`, the failure of a file, or
  /// `on_demand_full` with the thing's name. A ticket that lacks room loads as soon as there is
  /// some. An empty ticket, and one whose level is away, gives `not_loaded`.
  Status status() const;

  /// Makes the ticket empty.
  void release();

 private:
  friend class World;

  Ticket(detail::WorldState& world, const detail::Wish& wish);

  detail::Wish wish_;
};

}  // namespace worldbake
