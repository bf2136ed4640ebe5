#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "formats/saves/scene_figures.hpp"
#include "runtime-loader/objects/pages/family_copier.hpp"
#include "runtime-loader/world/world_state.hpp"

namespace worldbake::detail {

/// A family's pages in a room of the scene's, so that it no longer needs its chunk. In memory this
/// is followed by the pages' addresses, the requests for its resources, and the pages.
struct alignas(page_alignment) FamilyCopy {
  std::uint32_t users = 1;
  std::uint32_t page_count = 0;
  std::uint32_t request_count = 0;
  bool is_borrowed = false;

  /// The copy whose `pages()` these are.
  static FamilyCopy& of(PageList pages) {
    return *(reinterpret_cast<FamilyCopy*>(const_cast<const PageHeader**>(pages.data())) - 1);
  }

  std::span<const PageHeader*> pages() {
    return {reinterpret_cast<const PageHeader**>(this + 1), page_count};
  }

  std::span<std::uint32_t> requests() {
    return {reinterpret_cast<std::uint32_t*>(pages().data() + page_count), request_count};
  }
};

/// The memory in which travellers live: their copies, and the resources that those name.
///
/// The resources load as a ticket's do, from a level that has only requests. So the observer hears
/// of them, and they are uploaded, in the usual way.
class TravelRoom {
 public:
  explicit TravelRoom(WorldState& world) : world_(world) {}

  /// `level_head` is from the objects file, and `set_up` needs one that is valid.
  static std::optional<Directory> open_level(const SceneExtras& extras, Bytes level_head);
  static bool is_valid(const SceneExtras& extras, Bytes level_head);
  [[nodiscard]] bool set_up(Stack& stack, const SceneExtras& extras, Bytes level_head);

  /// Lets go of every resource, and waits until no job is loading one. There must be no copy left.
  void close();

  const Directory& directory() const { return level_ ? level_->directory() : no_directory_; }

  /// Makes a copy that has one user, and starts to load its resources. Those that a level has in
  /// memory are ready at once. It returns null, with nothing changed, if there is no room.
  FamilyCopy* add(const Draft& draft);

  /// The same with no resources, in the room that is kept for borrowing.
  FamilyCopy* add_borrowed(const Draft& draft);

  /// Takes a user away, and frees the copy with its last. Its resources go in the next `update`.
  void release(FamilyCopy& copy);

  /// Success once all of a copy's resources are there, or else `loading` or a failure.
  Status status_of(FamilyCopy& copy) const;

  bool is_empty() const { return copies_.usage.used == 0; }

  /// How many copies have been freed so far.
  std::uint64_t freed_count() const { return freed_count_; }

  /// These do for the resources what the world does for a level's, in a step of the world.
  void update();
  void request(bool must_fit);
  void retry();
  bool is_done() const { return !streamer_ || streamer_->is_done(); }
  Status first_failure() const { return streamer_ ? streamer_->first_failure() : Status(); }

  Usage data_usage() const { return copies_.usage; }
  Usage resource_usage() const { return rooms_.buffer.usage; }
  Usage gpu_usage() const { return rooms_.gpu; }

 private:
  Announcer announcer() const {
    return {world_.context, nullptr, world_.options.observer, nobody_, world_.departures};
  }

  static FamilyCopy* place(const Draft& draft, Room& room, bool is_borrowed);
  bool hold(std::uint32_t request);
  void let_go(std::uint32_t request);
  void take_from_levels(std::uint32_t resource);

  WorldState& world_;
  Room copies_;
  Room borrowed_;
  DemandRooms rooms_;
  LevelRecord record_;
  Directory no_directory_;
  std::optional<LoadedLevel> level_;  ///< There is none if no traveller names a resource.
  std::optional<Streamer> streamer_;
  std::span<std::uint32_t> holders_;  ///< How many copies hold each request.
  Listener nobody_;
  std::uint64_t freed_count_ = 0;
};

}  // namespace worldbake::detail
