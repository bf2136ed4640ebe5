#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "worldbake/entity.hpp"

namespace worldbake {

/// What a class's `update` is given.
struct Tick {
  Scene& scene;
  double seconds;       ///< Since the last pass, by the scene's clock: zero while it is paused.
  double real_seconds;  ///< As given to `Scene::update`.
};

/// Where the instances of a class are kept.
struct Storage {
  enum class Kind : std::uint8_t { reserved, pool, small_memory, heap };

  /// Room for as many as the baker says can exist at once. It never runs out.
  static constexpr Storage reserved() { return {Kind::reserved, 0}; }

  /// Adds `count` blocks to a pool that all pooled classes of the same size share.
  static constexpr Storage pool(std::uint32_t count) { return {Kind::pool, count}; }

  /// In `SceneOptions::small_bytes`, whose pages pass from one size to another as they empty. For
  /// classes of up to 1,024 bytes.
  static constexpr Storage small_memory() { return {Kind::small_memory, 0}; }

  /// In `SceneOptions::heap_bytes`, where instances are moved by their move constructors to close
  /// gaps. For classes that are aligned to 16 bytes at most.
  static constexpr Storage relocating_heap() { return {Kind::heap, 0}; }

  Kind kind = Kind::reserved;
  std::uint32_t count = 0;
};

namespace detail {

inline constexpr std::size_t class_alignment = 64;

template <class T>
concept NotStorage = !std::is_same_v<std::remove_const_t<T>, Storage>;

/// Instances, by how far into the buffer for classes they lie. That is half as much to read in each
/// pass as pointers would be.
struct InstanceList {
  static constexpr std::size_t unit = 8;

  std::byte* base = nullptr;
  std::span<const std::uint32_t> offsets{};

  void* at(std::uint32_t offset) const { return base + unit * offset; }
};

/// A game's class, with its type erased.
struct ClassTraits {
  const Expectation* type;
  std::uint32_t size;
  std::uint32_t alignment;
  const char* tag;
  /// The arguments from `scene` to `epoch` are those of a Live.
  void (*construct)(void* memory, SceneCore& scene, Handle handle, const std::byte* fields,
                    std::uint64_t epoch, void* context) noexcept;
  void (*destroy)(void* instance) noexcept;                           ///< Null if trivial.
  void (*relocate)(void* from, void* to) noexcept;                    ///< Null if it cannot.
  void (*update)(InstanceList instances, const Tick& tick) noexcept;  ///< Null for none.
  void (*before_save)(InstanceList instances) noexcept;
  void* (*to_base)(void* instance, const char* tag) noexcept;
};

template <class T, class C, class Context, class... Bases>
struct ClassThunks {
  static_assert(alignof(C) <= class_alignment, "a class may be aligned to 64 bytes at most");
  static_assert((std::is_base_of_v<Bases, C> && ...), "only bases may follow the class");
  static constexpr bool has_update = requires(C & instance, const Tick& tick) {
    instance.update(tick);
  };
  static constexpr bool has_before_save = requires(C & instance) { instance.before_save(); };

  static void construct(void* memory, SceneCore& scene, Handle handle, const std::byte* fields,
                        std::uint64_t epoch, [[maybe_unused]] void* context) noexcept {
    if constexpr (std::is_void_v<Context>) {
      new (memory) C(Live<T>(scene, handle, fields, epoch));
    } else {
      new (memory) C(Live<T>(scene, handle, fields, epoch), *static_cast<Context*>(context));
    }
  }

  static void destroy(void* instance) noexcept { static_cast<C*>(instance)->~C(); }

  static void relocate([[maybe_unused]] void* from, [[maybe_unused]] void* to) noexcept {
    if constexpr (std::is_move_constructible_v<C>) {
      new (to) C(std::move(*static_cast<C*>(from)));
      destroy(from);
    }
  }

  static void update([[maybe_unused]] InstanceList instances,
                     [[maybe_unused]] const Tick& tick) noexcept {
    if constexpr (has_update) {
      const Tick own = tick;  // No instance can change this one, so it stays in registers.
      for (const std::uint32_t offset : instances.offsets) {
        static_cast<C*>(instances.at(offset))->update(own);
      }
    }
  }

  static void before_save([[maybe_unused]] InstanceList instances) noexcept {
    if constexpr (has_before_save) {
      for (const std::uint32_t offset : instances.offsets) {
        static_cast<C*>(instances.at(offset))->before_save();
      }
    }
  }

  static void* to_base([[maybe_unused]] void* instance, [[maybe_unused]] const char* tag) noexcept {
    void* base = nullptr;
    ((base = tag == &class_tag<Bases> ? static_cast<Bases*>(static_cast<C*>(instance)) : base),
     ...);
    return base;
  }

  static constexpr ClassTraits traits{&Generated<T>::expected,
                                      sizeof(C),
                                      alignof(C),
                                      &class_tag<C>,
                                      construct,
                                      std::is_trivially_destructible_v<C> ? nullptr : destroy,
                                      std::is_move_constructible_v<C> ? relocate : nullptr,
                                      has_update ? update : nullptr,
                                      before_save,
                                      to_base};
};

}  // namespace detail

/// One entry of `SceneOptions::classes`. Make it with `class_for`.
struct Class {
  const detail::ClassTraits* traits = nullptr;
  Storage storage;
  void* context = nullptr;
};

/// Registers the game's class `C` for the generated type `T`, and for the types derived from that
/// which have no class of their own. `Bases` are those of `C` through which it is to be found too.
///
/// An instance is constructed as `C(Live<T> self)`. If it has `update(const Tick&)`, each pass
/// calls that. If it has `before_save()`, that is called before a save or a reload, so that it can
/// write what it keeps for itself to its object. None of its functions may throw.
template <class T, class C, class... Bases>
constexpr Class class_for(Storage storage = {}) {
  return {&detail::ClassThunks<T, C, void, Bases...>::traits, storage, nullptr};
}

/// The same for a class that is constructed as `C(Live<T> self, Context& context)`. The context
/// must outlive the scene.
template <class T, class C, class... Bases, detail::NotStorage Context>
constexpr Class class_for(Context& context, Storage storage = {}) {
  return {&detail::ClassThunks<T, C, Context, Bases...>::traits, storage,
          const_cast<std::remove_const_t<Context>*>(&context)};
}

}  // namespace worldbake
