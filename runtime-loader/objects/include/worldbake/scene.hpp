#pragma once

// The object layer, `worldbake::objects`. Start at Scene.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "worldbake/classes.hpp"
#include "worldbake/copies.hpp"
#include "worldbake/entity.hpp"
#include "worldbake/object_events.hpp"
#include "worldbake/pointers.hpp"
#include "worldbake/query.hpp"
#include "worldbake/saves.hpp"
#include "worldbake/worldbake.hpp"

namespace worldbake {

struct SceneOptions {
  /// The game's classes, in the order in which they are updated. The list is copied.
  std::span<const Class> classes{};

  /// The most instances that one `update` constructs for objects that have loaded. Zero for all.
  std::uint32_t spawns_per_frame = 0;

  /// The sizes of the small-memory allocator and of the relocating heap. Zero for room for as many
  /// instances as the baker says can exist at once.
  std::size_t small_bytes = 0;
  std::size_t heap_bytes = 0;

  /// About how many bytes of the relocating heap one `update` moves.
  std::size_t compaction_per_frame = 16 * 1024;

  /// The side of the spatial index's smallest cells. Zero for the baker's choice, which it makes
  /// from how closely objects stand.
  double cell_size = 0;
};

/// The sizes of a scene's two buffers, which may have any alignment.
struct SceneBytes {
  std::size_t objects = 0;  ///< What `worldbake budget` reports as `objects_bytes`.
  std::size_t classes = 0;  ///< Zero if there are no classes.
};

struct SpawnOptions {
  Position position{};
  std::optional<Quat> rotation{};  ///< The prefab's own, unless it is given.

  /// The level that it stands in. Unless it is given, the first of the active level, the current
  /// level, the air lock and `resident` that has the prefab.
  std::string_view level{};

  bool keep_loaded = false;  ///< See `Entity::keep_loaded`.
};

struct Clock {
  bool is_paused = false;
  double scale = 1;
  double seconds = 0;  ///< The sum of every Tick's `seconds`.
};

/// How much of each thing that can run out is in use.
struct SceneUsage {
  Usage spawned;  ///< In loaded objects, of `settings.max_spawned`.
  Usage state;    ///< In bytes, of `settings.state_size`.
  Usage small_memory;
  Usage heap;
  Usage moved;       ///< In loaded objects, of `settings.max_moved` and `max_travellers` together.
  Usage travellers;  ///< In objects, of `settings.max_travellers`.
  Usage traveller_data;  ///< This and the next two are in bytes, of `settings.traveller_size`.
  Usage traveller_resources;
  Usage traveller_gpu;
};

/// The live side of a World: the objects that it has loaded and those that the game has spawned, to
/// change, search and save. It follows the world's loads and unloads by itself.
///
/// All its state is in two buffers of the caller's. It is for one thread at a time. From a class's
/// functions or a query's, a call that would load or unload gives `busy`; `request_level` is fine.
class Scene {
 public:
  /// Fails with `layout_mismatch` or `bad_class`, naming the type, if a class cannot be used.
  static Result<SceneBytes> required_bytes(const World& world, const SceneOptions& options = {});

  /// The world and the buffers must outlive the scene, and a world can have one at a time. Fails as
  /// `required_bytes` does, with `out_of_memory` or `busy`, or for a bad objects file.
  static Result<Scene> open(World& world, std::span<std::byte> objects,
                            std::span<std::byte> classes = {}, const SceneOptions& options = {});

  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;

  /// Destroys every instance of a class. The world is left as it is.
  ~Scene();

  /// Constructs the instances for objects that have loaded, updates every instance class by class,
  /// and compacts the relocating heap a little. Call it once a frame, after the world's `update`.
  ///
  /// It does all that it can even when it fails. `class_storage_full` leaves some objects waiting.
  /// While some objects are wanted and cannot be loaded it says why, as with `travellers_full` or
  /// `too_many_spawned`. It gives `layout_mismatch` if a typed read has failed that way since the
  /// game was last told. During a pass it is `busy`.
  Status update(double real_seconds);

  /// Constructs all that are waiting, whatever `spawns_per_frame` says: for a loading screen.
  Status finish_spawning();

  /// How many objects have loaded but have no instance yet.
  std::size_t waiting_count() const;

  Clock& clock();
  SceneUsage usage() const;

  /// The level that spawns and shapes use. It is the current level, or the air lock from
  /// `World::request_level` until `World::unload_airlock`.
  std::string_view active_level() const;

  /// Overrides that until the level unloads, or until the name is empty. Fails with
  /// `unknown_level`, or with `not_loaded` if the level is neither loaded nor on its way.
  Status set_active_level(std::string_view name);

  /// Makes an object, with its children, from a prefab that is spawnable or that a field of a
  /// loaded level names. It lasts until it is destroyed, and is loaded by where it stands.
  ///
  /// During a pass or a query it can be changed at once, but is constructed and found by queries
  /// only after the end. Fails with `not_loaded`, `out_of_range`, `too_many_spawned`,
  /// `state_full` or `class_storage_full`.
  Result<Entity> spawn(Id prefab, const SpawnOptions& options = {}) {
    if (const Handle handle = spawn_simple(prefab, options)) [[likely]] {
      return Entity(*core_, handle);
    }
    return spawn_family(prefab, options);
  }

  Result<Entity> spawn(std::string_view prefab, const SpawnOptions& options = {});

  template <class T>
  Result<Entity> spawn(PrefabRef<T> prefab, const SpawnOptions& options = {}) {
    return spawn(prefab.id, options);
  }

  /// Empty, with `stale_handle`, if the object has gone.
  Entity find(Handle handle) const;

  /// Empty, with `destroyed` or `not_loaded`, if there is no such live object.
  Entity find(Id id) const;

  /// By `level:id`, or by a bare id in the current level, `resident` or the air lock.
  Entity find(std::string_view name) const;

  /// The live object for a view that the world gave, scenery included.
  Entity find(const Object& baked) const;

  /// As `find`, but an object that is not loaded is read from its file, which this waits for. It
  /// can then be read, changed, moved or destroyed like any other, though it has no instance and no
  /// resources and is in no query. It lasts until the world's next update, or until later calls
  /// need its room. Empty, with `destroyed`, `not_present` or a file's failure, if that cannot be
  /// done.
  Entity borrow(Id id);

  /// By `level:id`, or by a bare id in the current level, `resident` or the air lock.
  Entity borrow(std::string_view name);

  /// Puts a baked object and its descendants back as they were baked, even if they are destroyed or
  /// not loaded. Their handles go stale, and what they had adopted is left with no parent. Fails
  /// with `not_present`, with `destroyed` if its parent is, with `busy` during a pass, or as
  /// `borrow` does.
  Status reset(Id id);

  /// The same for all that was baked into one chunk, named as `level:chunk` or in the current
  /// level. Fails with `unknown_level`, `unknown_chunk` or `busy`.
  Status reset_chunk(std::string_view name);

  /// The target of a ref; empty, with `destroyed` or `not_loaded`, if it is not there. For a ref
  /// that a spawned object holds, use `Entity::resolve`.
  template <class T>
  LiveOf<T> resolve(Ref<T> ref) const {
    return find(ref.id).template as<T>();
  }

  /// As above; empty, with `not_present`, if the field is null.
  template <class T>
  LiveOf<T> resolve(const Optional<Ref<T>>& ref) const {
    return ref ? resolve(*ref) : LiveOf<T>(Code::not_present);
  }

  /// The objects of the type `T` and of those derived from it; of every type if `T` is `void`.
  template <class T = void>
  Query<T> all() const {
    const detail::TypeMatch match = detail::match_type<T>(core_->schema);
    return Query<T>({core_, match, detail::status_about<T>(match.code)});
  }

  /// The same by a type's name, with no generated code.
  Query<> all(std::string_view type) const;

  /// The single copies that `scatter` and `instances` have made.
  Copies copies() const;

  /// Calls `visit(C&)` for each instance of the class `C`, and of those registered with it as a
  /// base. Its spawns and destructions wait until the end.
  template <class C, class Visit>
  void for_each_instance(Visit visit) const {
    const detail::Pass pass(*core_);
    for (std::size_t index = 0; index < class_count(); ++index) {
      const detail::InstanceList instances = instances_of(index, &detail::class_tag<C>);
      for (const std::uint32_t offset : instances.offsets) {
        visit(*static_cast<C*>(instances.at(offset)));
      }
    }
  }

  /// How many bytes `save` would write now. Both first call each instance's `before_save`.
  std::size_t save_size(const SaveOptions& options = {}) const;

  /// Writes all that differs from the bake, in every level, to the start of `buffer`, and gives
  /// that part. Fails with `out_of_memory`.
  Result<std::span<const std::byte>> save(std::span<std::byte> buffer,
                                          const SaveOptions& options = {}) const;

  /// Replaces all changes with those of a save, from this bake or another. Loaded levels stay
  /// loaded; every handle goes stale, and every instance is destroyed and waits to be constructed.
  ///
  /// After a failure nothing has changed. It fails as `game_bytes_of` does, with `wrong_world`,
  /// with `state_full` if the state store is too small, and with `busy` during a pass.
  Result<Restored> restore(std::span<const std::byte> save) { return restore(save, {}, nullptr); }

  /// The same, calling `report(const Loss&)` for each thing that cannot be carried over. That may
  /// not use the scene.
  template <class Report>
  Result<Restored> restore(std::span<const std::byte> save, Report report) {
    return restore(save, tell<Report>, &report);
  }

  /// The size of a buffer for `move_state` in which a save can be restored with all that it keeps,
  /// and every saved field can then be changed. Fails as `game_bytes_of` does, or with
  /// `wrong_world`.
  Result<std::size_t> state_bytes_for(std::span<const std::byte> save) const;

  /// Moves the state store into another buffer, of any alignment, which must not be the one that it
  /// is in, and must last until the scene ends or the next move. Handles stay good. Fails, changing
  /// nothing, with `out_of_memory` if the store would be smaller than the bake's or than what it
  /// holds, or with `busy` during a pass.
  Status move_state(std::span<std::byte> buffer);

  /// As `World::reload`, keeping all that a save would, as `restore` does. `scratch` must also hold
  /// the new objects file twice over, and a save.
  ///
  /// Nothing has changed if the new bake does not suit the classes, the buffers or that save: those
  /// are the failures of `open` and `restore`.
  Status reload(std::span<std::byte> scratch, const Listener& listener = {}) {
    return reload(scratch, listener, nullptr, nullptr);
  }

  template <class Report>
  Status reload(std::span<std::byte> scratch, const Listener& listener, Report report) {
    return reload(scratch, listener, tell<Report>, &report);
  }

 private:
  explicit Scene(detail::SceneCore& core);

  /// Games spawn objects with no children by the thousand, so those take a short cut. It gives the
  /// null handle, and changes nothing, where only the long way will do.
  Handle spawn_simple(Id prefab, const SpawnOptions& options);
  Result<Entity> spawn_family(Id prefab, const SpawnOptions& options);

  template <class Report>
  static void tell(void* report, const Loss& loss) {
    (*static_cast<Report*>(report))(loss);
  }

  Status reload(std::span<std::byte> scratch, const Listener& listener,
                void (*report)(void*, const Loss&), void* context);
  void close();
  std::size_t class_count() const;
  detail::InstanceList instances_of(std::size_t index, const char* tag) const;
  Result<Restored> restore(std::span<const std::byte> save, void (*report)(void*, const Loss&),
                           void* context);

  detail::SceneCore* core_ = nullptr;
};

}  // namespace worldbake
