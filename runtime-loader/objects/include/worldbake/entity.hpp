#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "worldbake/detail/scene_core.hpp"
#include "worldbake/property.hpp"

namespace worldbake {

class Entity;

template <class T>
class Live;

/// `Live<T>`, or a plain Entity if `T` is `void`.
template <class T>
using LiveOf = std::conditional_t<std::is_void_v<T>, Entity, Live<T>>;

/// A live object of a Scene, baked or spawned: a Handle that knows its scene. It is cheap to copy
/// and safe to keep until the scene's buffer is freed or used again.
///
/// It is false if a lookup failed or the object has since gone, and `status()` says which. It then
/// reads as an object with nothing in it, and every change fails.
class Entity {
 public:
  explicit Entity(Code why_empty = Code::not_present) : why_empty_(why_empty) {}
  Entity(detail::SceneCore& scene, std::uint32_t slot)
      : scene_(&scene), handle_(scene.handle_of(slot)) {}

  Entity(detail::SceneCore& scene, Handle handle) : scene_(&scene), handle_(handle) {}

  explicit operator bool() const { return index() != detail::no_index; }

  Status status() const { return Status(code()); }
  bool operator==(const Entity& other) const { return handle_ == other.handle_; }
  Handle handle() const { return handle_; }

  /// It is a mistake to ask the result of a failed lookup for its scene.
  Scene& scene() const { return *scene_->scene; }

  /// The same in every bake and after every restore. Zero for scenery.
  Id id() const { return *this ? scene_->id_at(index()) : Id(); }

  /// What it was made from: its type, tags, scale and starting values. That never changes, but the
  /// view lives only until the world next loads or unloads.
  Object spawner() const { return *this ? Object(scene_->place_of(index())) : Object(code()); }

  /// Where it is now, in its level's space.
  Position position() const { return *this ? scene_->position_of(index()) : Position(); }
  Quat rotation() const { return *this ? scene_->rotation_of(index()) : Quat(); }

  /// The level that it stands in.
  std::string_view level_name() const;

  /// Empty, with `not_present`, if it has none; or with `not_loaded` if it has wandered so far from
  /// its parent that only one of them is loaded. If a hand-made file has put its ancestors in a
  /// circle, it is empty with `damaged`.
  Entity parent() const;

  /// Calls `visit(Entity)` for each of its loaded children, dormant ones too. Spawns and
  /// destructions wait until the end. `visit` may give the child that it is handed another parent.
  template <class Visit>
  void for_each_child(Visit visit) const {
    auto found = [&](std::uint32_t child, double /*distance*/) {
      visit(Entity(*scene_, child));
      return true;
    };
    find_children(detail::Finder::of(found));
  }

  bool is_spawned() const;
  bool is_dormant() const { return has(detail::flag::dormant); }
  bool is_kept_loaded() const { return has(detail::flag::keeps_loaded); }

  /// Whether it is to be destroyed when the pass or query that is running ends.
  bool is_doomed() const { return has(detail::flag::doomed); }

  /// A number for the game's own use, such as its entity in an ECS. It starts at zero, lasts as
  /// long as the handle, and is not saved.
  std::uint64_t user_word() const { return *this ? scene_->words[index()] : 0; }

  void set_user_word(std::uint64_t word) const {
    if (const std::uint32_t slot = index(); slot != detail::no_index) {
      scene_->words[slot] = word;
      scene_->block_of(slot).is_written = true;
    }
  }

  /// The same object with typed fields. Empty, with `wrong_type` or `layout_mismatch`, if `T`
  /// cannot read it.
  template <class T>
  LiveOf<T> as() const {
    const Code code = spawner().template as<T>().status().code();
    return code == Code::ok ? LiveOf<T>(*scene_, index()) : LiveOf<T>(code);
  }

  /// The game's own object for it, if that has been constructed and is a `C`; otherwise null. In
  /// the relocating heap, the pointer is good until the next `Scene::update`.
  template <class C>
  C* instance() const {
    return static_cast<C*>(find_instance(&detail::class_tag<std::remove_const_t<C>>));
  }

  /// The current value of a field of its type or of a component, such as `&game::Health::hp`; null
  /// if it has none. More members lead into a struct. It lives until the next change to any object.
  template <class Owner, class Member, class... Inner>
  auto try_get(Member Owner::*member, Inner... inner) const {
    using Found = std::remove_reference_t<decltype(((detail::blank<Owner>.*member).*....*inner))>;
    return reinterpret_cast<const Found*>(
        detail::current_bytes(scene_, handle_, &detail::Generated<Owner>::expected,
                              detail::offset_in<Owner>(member, inner...), sizeof(Found)));
  }

  /// Changes a saved field of its type or of a component. See Property for how it can fail.
  template <class Owner, class Member, class New>
  Status set(Member Owner::*member, const New& value) const {
    return (*this)[member].set(value);
  }

  /// A field of its type or of a component, by member; a field of its type, by name.
  template <class Owner, class Member>
  Property operator[](Member Owner::*member) const {
    return part(detail::Generated<Owner>::expected)[member];
  }

  Property operator[](std::string_view field) const { return fields()[field]; }
  Property fields() const;
  Property component(std::string_view name) const;

  /// Moves it, and its descendants with it. From then on an object that has an id is loaded by
  /// where it stands. Fails with `state_full` or `too_many_moved`, or with `out_of_range` for a
  /// coordinate past 1e15 or a rotation that is not of unit length.
  Status move_to(const Position& position, const Quat& rotation) const;
  Status move_to(const Position& position) const { return move_to(position, rotation()); }

  /// The same, into any level, loaded or not. A child that changes level leaves its parent. Also
  /// fails with `unknown_level`, or with `not_saved` for scenery.
  Status move_to_level(std::string_view level, const Position& position,
                       const Quat& rotation) const;

  Status move_to_level(std::string_view level, const Position& position) const {
    return move_to_level(level, position, rotation());
  }

  /// Makes it a child of another object, in that one's level, without moving it. Both need ids.
  /// Fails as `move_to_level` does, or with `out_of_range` if the other is itself, one of its
  /// descendants, or 256 generations deep.
  Status set_parent(const Entity& parent) const;
  Status leave_parent() const;

  /// Says whether it and its family stay loaded however far they are from every source, for as long
  /// as their level is loaded or on its way. This is saved. Fails as `move_to_level` does.
  Status keep_loaded(bool is_kept = true) const;

  /// Makes a dormant object active, and constructs its class. Fails with `class_storage_full`.
  Status wake() const;

  /// Makes it dormant. Its instance is destroyed at once, or when the pass or query ends.
  Status sleep() const;

  /// Destroys it and its descendants, at once or when the pass or query that is running ends.
  Status destroy() const { return destroy_simple() ? Status() : destroy_family(); }

  /// As `Scene::resolve`, for a ref that this object holds. In an object that was spawned, a ref
  /// to another object of the prefab finds the one that was spawned with it.
  template <class T>
  LiveOf<T> resolve(Ref<T> ref) const {
    return find_target(ref.id).template as<T>();
  }

  template <class T>
  LiveOf<T> resolve(const Optional<Ref<T>>& ref) const {
    return ref ? resolve(*ref) : LiveOf<T>(Code::not_present);
  }

 protected:
  detail::SceneCore* core() const { return scene_; }

 private:
  template <class C>
  friend class Shared;

  Code code() const { return *this ? Code::ok : why_empty_; }
  std::uint32_t index() const {
    return scene_ != nullptr ? scene_->locate(handle_) : detail::no_index;
  }
  bool has(unsigned flags) const { return *this && scene_->has(index(), flags); }
  void find_children(detail::Finder finder) const;
  void* find_instance(const char* tag) const;
  Property part(const detail::Expectation& owner) const;
  Property part(detail::TypeMatch match) const;
  Entity find_target(Id id) const;
  void count_owner(int change) const;

  /// As with spawning, a spawned object with no family takes a short cut. It returns false, and
  /// changes nothing, where only the long way will do.
  bool destroy_simple() const;
  Status destroy_family() const;

  detail::SceneCore* scene_ = nullptr;
  Handle handle_;
  Code why_empty_ = Code::stale_handle;
};

/// An Entity whose type is the generated struct `T`, or derives from it.
template <class T>
class Live : public Entity {
 public:
  explicit Live(Code why_empty = Code::not_present) : Entity(why_empty) {}

  Live(detail::SceneCore& scene, std::uint32_t index)
      : Live(scene, scene.handle_of(index), scene.place_of(index).fields(), scene.epoch_of(index)) {
  }

  Live(detail::SceneCore& scene, Handle handle, const std::byte* fields, std::uint64_t epoch)
      : Entity(scene, handle), fields_(reinterpret_cast<const T*>(fields)), epoch_(epoch) {}

  Typed<T> spawner() const {
    return *this ? Typed<T>(Entity::spawner().place()) : Typed<T>(status().code());
  }

  /// For a saved `ref` field.
  Ref<T> ref() const { return {id()}; }

  /// The current value of a field: `orc.get(&game::Orc::hp)`. It lives until the next change to any
  /// object. If the object has gone, it is the field's default.
  ///
  /// More members lead into a struct. Name them down to the saved field, since a struct that is not
  /// itself saved is the spawner's.
  template <class Owner, class Member, class... Inner>
  requires std::is_base_of_v<Owner, T>
  const auto& get(Member Owner::*member, Inner... inner) const {
    if (core() != nullptr && core()->epoch == epoch_) [[likely]] {
      return ((fields_->*member).*....*inner);
    }
    const auto& fallback = ((detail::blank<T>.*member).*....*inner);
    const auto* found = reinterpret_cast<decltype(&fallback)>(detail::current_bytes(
        core(), handle(), nullptr, detail::offset_in<T>(member, inner...), sizeof(fallback)));
    return found != nullptr ? *found : fallback;
  }

 private:
  const T* fields_ = nullptr;
  std::uint64_t epoch_ = 0;  ///< The scene's, when `fields_` were last known to be current.
};

}  // namespace worldbake
