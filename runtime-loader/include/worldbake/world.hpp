#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "worldbake/files.hpp"
#include "worldbake/level.hpp"
#include "worldbake/objects.hpp"
#include "worldbake/resource.hpp"
#include "worldbake/result.hpp"

namespace worldbake {

namespace detail {
struct WorldState;
}

/// The size of a buffer in which the baked world in `files` can never run out of memory. The buffer
/// may have any alignment. Fails if the manifest is missing or damaged.
Result<std::size_t> required_bytes(Files& files);

/// How much of a World's buffer is in use.
struct MemoryUse {
  std::size_t capacity = 0;
  std::size_t used = 0;
  std::size_t peak = 0;  ///< The most that has been in use since the world was opened.
};

enum class UpAxis { y, z };

/// A baked world, open in a buffer of the caller's.
///
/// All its state is in that buffer, so there is nothing to close: stop using it and reuse the
/// memory. Its `const` methods may be called from many threads while no other method is running.
/// A call that fails leaves it usable.
class World {
 public:
  /// Reads the manifest and loads the resident level. `files` and `buffer` must outlive the world.
  static Result<World> open(Files& files, std::span<std::byte> buffer);

  World(World&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
  World& operator=(World&& other) noexcept {
    state_ = std::exchange(other.state_, nullptr);
    return *this;
  }

  std::string_view name() const;
  UpAxis up_axis() const;
  MemoryUse memory() const;

  /// The levels that can be loaded, sorted. `index` must be less than `level_count()`.
  std::size_t level_count() const;
  std::string_view level_name(std::size_t index) const;

  /// Loads a level with its chunks that are not streamed, in place of the current one. An air lock
  /// takes the place of the current air lock instead.
  ///
  /// After `unknown_level` nothing has changed. After any other failure the place is empty.
  Status load_level(std::string_view name);

  void unload_level();
  void unload_airlock();

  /// Loads a streamed chunk of the current level onto the stack, with its resources and the chunks
  /// that its hard refs need. It loads all of them or none.
  Status load_chunk(std::string_view name);

  /// Unloads all that `load_chunk` loaded.
  void unload_chunks();

  /// The current level, the air lock or `resident`, by name. Fails with `not_loaded`.
  Result<Level> level(std::string_view name) const;

  /// The objects of every loaded level.
  template <class T = void>
  Objects<T> objects() const {
    return Objects<T>(pages());
  }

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
  /// Empty, with `not_loaded`, for any other.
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

 private:
  friend struct detail::WorldState;

  explicit World(detail::WorldState& state) : state_(&state) {}

  detail::PageSet pages() const;

  detail::WorldState* state_;
};

}  // namespace worldbake
