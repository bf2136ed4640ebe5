#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string_view>
#include <utility>

#include "worldbake/events.hpp"
#include "worldbake/files.hpp"
#include "worldbake/jobs.hpp"
#include "worldbake/level.hpp"
#include "worldbake/objects.hpp"
#include "worldbake/observer.hpp"
#include "worldbake/resource.hpp"
#include "worldbake/resource_reader.hpp"
#include "worldbake/result.hpp"
#include "worldbake/ticket.hpp"
#include "worldbake/usage.hpp"

namespace worldbake {

namespace detail {
struct WorldState;
}

struct OpenOptions {
  /// Where reading and decoding are done. With none, `update` does them itself. It must outlive
  /// the world.
  Jobs* jobs = nullptr;

  /// How many jobs may run at once. Each after the first needs a decoder's memory, which the
  /// baker's budget does not count.
  unsigned parallel_jobs = 1;

  /// Hears of all that comes and goes, and takes the resources that are for the GPU. With none,
  /// those resources are not read, and have only their facts. It must outlive the world.
  Observer* observer = nullptr;

  /// The list of types in a generated header, such as `game::harbor_types`. With it, `open` and
  /// `reload` fail with `layout_mismatch` if any of them has changed.
  std::span<const detail::Expectation> types{};
};

/// The size of a buffer in which the baked world in `files` can never run out of memory, if it is
/// opened with these options. The buffer may have any alignment. Fails if the manifest is missing
/// or damaged.
Result<std::size_t> required_bytes(Files& files, const OpenOptions& options = {});

enum class UpAxis { y, z };

/// A baked world, open in a buffer of the caller's.
///
/// All its state is in that buffer. Its `const` methods may be called from many threads while no
/// other method is running; jobs may run at any time. A call that fails leaves it usable.
///
/// Only the calls that take a Listener make anything appear or disappear, so what is read between
/// two of those stays where it is. From a listener, an observer, a class or a query, each of those
/// calls does nothing and gives `busy`.
class World {
 public:
  /// Reads the manifest and loads the resident level. `files` and `buffer` must outlive the world.
  static Result<World> open(Files& files, std::span<std::byte> buffer,
                            const OpenOptions& options = {});

  World(World&& other) noexcept
      : state_(std::exchange(other.state_, nullptr)),
        must_close_(std::exchange(other.must_close_, false)) {}
  World& operator=(World&& other) noexcept;

  /// Cancels what is being loaded, tells the observer of all that goes, and waits until every job
  /// that it submitted has been run.
  ~World();

  std::string_view name() const;
  UpAxis up_axis() const;

  /// Of the whole buffer, since the world was opened. A level's pools count as used.
  Usage memory() const;

  /// The bytes that the observer holds for the GPU. The capacity is the baker's bound.
  Usage gpu_memory() const;

  /// The part of the buffer that holds what is loaded on demand.
  Usage on_demand_memory() const;

  /// The levels that can be loaded, sorted. `index` must be less than `level_count()`.
  std::size_t level_count() const;
  std::string_view level_name(std::size_t index) const;

  /// Loads a level with its chunks that are not streamed, in place of the current one, and waits
  /// for it. An air lock takes the place of the current air lock instead.
  ///
  /// After `unknown_level` nothing has changed. After any other failure the place is empty.
  Status load_level(std::string_view name, const Listener& listener = {});

  /// The same in the background: the next `update` unloads the current level and starts on this
  /// one, and `level(name)` says how that is going. Asking again for the same level changes
  /// nothing, unless it failed. Fails with `unknown_level`, or with `busy` while `reload` unloads.
  Status request_level(std::string_view name);

  /// These also cancel a level that is still on its way. They give `ok` or `busy`.
  Code unload_level(const Listener& listener = {});
  Code unload_airlock(const Listener& listener = {});

  /// The current level, the air lock or `resident`, by name. Fails with `loading`, with the reason
  /// that it could not be loaded, or with `not_loaded`.
  Result<Level> level(std::string_view name) const;

  /// How many sources there are: `settings.sources`. Each starts cleared.
  std::size_t source_count() const;

  /// Puts a source at a place, near or far, in the current level and those that follow it. Gives
  /// `ok`, or `bad_source` with nothing changed.
  Code set_source(std::size_t index, const Position& position);

  /// Shortens every layer's `load_distance`, for one source, to a `share` of it from 0 to 1.
  /// Regions are not affected. It lasts until it is set again. Gives `ok`, or `bad_source` with
  /// nothing changed.
  Code set_reach(std::size_t source, double share);

  /// Makes a source want one chunk of the current level, in place of a position, until it is set
  /// or cleared or the level goes. Fails with `bad_source` or `unknown_chunk`, or with `wrong_type`
  /// for a chunk that loads on demand.
  Status hold_chunk(std::size_t source, std::string_view name);

  void clear_source(std::size_t index);

  /// Switches a layer of the current level that has the key `enabled`. After `request_level`, that
  /// is the level to come. Fails with `unknown_layer`, or with `out_of_memory` past 64 switches for
  /// a level that has not loaded yet.
  Status set_layer(std::string_view name, bool is_on);

  /// These ask for something that is baked `on_demand`, and use up no source. They fail with
  /// `not_on_demand` for anything else, except that what loads with its level gets a ticket that is
  /// ready at once. A chunk is looked for as `find` looks for an object, and may be `level:name`.
  Result<Ticket> request_resource(Id id, ResourceKind kind);
  Result<Ticket> request_resource(std::string_view name, ResourceKind kind = ResourceKind::raw);
  Result<Ticket> request_prefab(Id id);
  Result<Ticket> request_prefab(std::string_view name);
  Result<Ticket> request_chunk(std::string_view name);

  template <ResourceKind Kind>
  Result<Ticket> request(ResourceRef<Kind> field) {
    return request_resource(field.id, Kind);
  }

  template <class T>
  Result<Ticket> request(PrefabRef<T> field) {
    return request_prefab(field.id);
  }

  /// For a game that has lost its device. The next updates release all that the observer holds for
  /// the GPU, and upload it again. Chunks stay loaded, and `progress` says when all is back.
  void upload_again();

  /// Unloads what is no longer wanted, publishes what has arrived and starts on the rest. Call it
  /// once a frame. With Jobs it reads only after a failure; with none it is `settle`. Gives `ok`
  /// or `busy`.
  Code update(const Listener& listener = {});

  /// Updates until all that is wanted has loaded or failed, doing some of the work on this thread.
  /// Gives the status of a level or chunk that is wanted and has failed, if there is one.
  /// Otherwise it gives `layout_mismatch` if a typed read has failed that way since it was last
  /// told.
  Status settle(const Listener& listener = {});

  /// Makes the next update try again all that has failed. A chunk is also tried again whenever it
  /// is wanted afresh.
  void retry();

  Progress progress() const;

  /// Succeeds if the current level has all that a source at `position` would want, counting only
  /// the cells within `radius`. Otherwise it gives the status of the level or of a chunk that is
  /// lacking, and prefers a failure to `loading` and `not_loaded`.
  Status ready_around(const Position& position,
                      double radius = std::numeric_limits<double>::max()) const;

  /// Reads the first bytes of the manifest, and gives `has_new_bake()`. The world also does this by
  /// itself, on the game's thread, when a level or a chunk fails.
  bool look_for_new_bake();

  /// Whether the last look found another bake than this one, and than one that `reload` refused.
  bool has_new_bake() const;

  /// Takes up the bake that the files now hold, with the same levels, sources and layer switches.
  /// It unloads everything, waits until every job has been run, and loads and settles again. Every
  /// view goes stale. `scratch` is used only during the call; twice the manifest's size is enough.
  /// For a manifest in fragments, that is the joined size, which `worldbake inspect` shows.
  ///
  /// Nothing has changed after a bad manifest, after `out_of_memory`, which names what is too
  /// small, or after `busy`, which means to use `Scene::reload`. Any other failure is of something
  /// that could not be loaded from the new bake, which has been taken up.
  Status reload(std::span<std::byte> scratch, const Listener& listener = {});

  /// The objects of every loaded level.
  template <class T = void>
  Objects<T> objects() const {
    return Objects<T>(pages());
  }

  /// The same by a type's name, with no generated code.
  Objects<> objects(std::string_view type) const { return {pages(), type}; }

  /// The loaded object that has this id; empty, with `not_loaded`, if there is none.
  Object find(Id id) const;

  /// By `level:id`, or by a bare id in the current level, `resident` or the air lock.
  Object find(std::string_view name) const;

  /// The target of a ref; empty, with `not_loaded`, if it is not in memory. It never causes a load.
  template <class T>
  ObjectOf<T> resolve(Ref<T> ref) const {
    return find(ref.id).template as<T>();
  }

  /// As above; empty, with `not_present`, if the field is null.
  template <class T>
  ObjectOf<T> resolve(const Optional<Ref<T>>& ref) const {
    return ref ? resolve(*ref) : ObjectOf<T>(Code::not_present);
  }

  /// The root object of a prefab that is spawnable, or that a field of a loaded level names.
  /// Empty, with `not_loaded`, for any other, and for one that needs a ticket and has not arrived.
  Object prefab(Id id) const;
  Object prefab(std::string_view name) const { return prefab(id_of("", name)); }

  template <class T>
  ObjectOf<T> prefab(PrefabRef<T> field) const {
    return prefab(field.id).template as<T>();
  }

  /// A resource that is resident, or that something loaded uses. Fails with `not_loaded`.
  Result<Resource> resource(Id id, ResourceKind kind) const;
  Result<Resource> resource(std::string_view name, ResourceKind kind = ResourceKind::raw) const;

  template <ResourceKind Kind>
  Result<Resource> resource(ResourceRef<Kind> field) const {
    return resource(field.id, Kind);
  }

  /// As above; fails with `not_present` if the field is null.
  template <ResourceKind Kind>
  Result<Resource> resource(const Optional<ResourceRef<Kind>>& field) const {
    return field ? resource(*field) : Result<Resource>(Status(Code::not_present));
  }

  /// A reader for a resource that is baked with `load: in_pieces`. Fails with `not_loaded` if the
  /// world has no such resource, or with `wrong_type` if it loads whole.
  Result<ResourceReader> read_in_pieces(Id id, ResourceKind kind) const;

  Result<ResourceReader> read_in_pieces(std::string_view name,
                                        ResourceKind kind = ResourceKind::raw) const;

  template <ResourceKind Kind>
  Result<ResourceReader> read_in_pieces(ResourceRef<Kind> field) const {
    return read_in_pieces(field.id, Kind);
  }

 private:
  friend struct detail::WorldState;

  World(detail::WorldState& state, bool must_close) : state_(&state), must_close_(must_close) {}

  detail::PageSet pages() const;
  Result<Ticket> issue_ticket(detail::Wish wish, std::string_view name,
                              std::string_view level = {});

  detail::WorldState* state_;
  bool must_close_;  ///< The world has jobs, an observer or tickets, which its end concerns.
};

}  // namespace worldbake
