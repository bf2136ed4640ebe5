#pragma once

// Turns the types of the C interface into the runtime's, and back.

#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <optional>

#include "formats/exact_math.hpp"
#include "worldbake/scene.hpp"
#include "worldbake/worldbake.h"
#include "worldbake/worldbake.hpp"

namespace worldbake::c {

/// Copies a view into the `opaque` member of a C struct.
template <class Holder, class View>
Holder holding(const View& view, Holder holder = {}) {
  static_assert(std::is_trivially_copyable_v<View> && sizeof(View) <= sizeof(holder.opaque));
  std::memcpy(holder.opaque, &view, sizeof(View));
  return holder;
}

template <class View, class Holder>
View view_in(const Holder& holder) {
  std::array<std::byte, sizeof(View)> bytes;
  std::memcpy(bytes.data(), holder.opaque, sizeof(View));
  return std::bit_cast<View>(bytes);
}

/// Where something that cannot be copied lies in a C struct, which 32-bit x86 aligns less strictly.
template <class Held, class Holder>
void* place_in(const Holder* holder) {
  static_assert(sizeof(Held) + alignof(Held) <= sizeof(holder->opaque));
  void* place = const_cast<std::uint64_t*>(holder->opaque);
  std::size_t room = sizeof(holder->opaque);
  return std::align(alignof(Held), sizeof(Held), place, room);
}

template <class Held, class Holder>
Held& held_in(const Holder* holder) {
  return *std::launder(static_cast<Held*>(place_in<Held>(holder)));
}

/// Something that a C struct may hold. It holds nothing if it is all zeros.
template <class T>
class Kept {
 public:
  Status take(Result<T> result) {
    value_ = result ? new (room_) T(std::move(*result)) : nullptr;
    return result.status();
  }

  T* get() const { return value_; }

  void end() {
    if (value_ != nullptr) {
      value_->~T();
      value_ = nullptr;
    }
  }

 private:
  T* value_ = nullptr;
  alignas(T) std::byte room_[sizeof(T)] = {};
};

World& world_in(const wb_world* world);
Files& files_in(wb_files* files);

inline Scene& scene_in(const wb_scene* scene) {
  return *held_in<Kept<Scene>>(scene).get();
}

// These pairs have the same members in the same order.
template <class T>
struct Twin;
// clang-format off
template <> struct Twin<Vec2> { using Type = wb_vec2; };
template <> struct Twin<Vec3> { using Type = wb_vec3; };
template <> struct Twin<Vec4> { using Type = wb_vec4; };
template <> struct Twin<Quat> { using Type = wb_quat; };
template <> struct Twin<Color> { using Type = wb_color; };
template <> struct Twin<Position> { using Type = wb_position; };
template <> struct Twin<Mat4> { using Type = wb_mat4; };
template <> struct Twin<Id> { using Type = wb_id; };
template <> struct Twin<Handle> { using Type = wb_handle; };
template <> struct Twin<Usage> { using Type = wb_usage; };
template <> struct Twin<ByteRange> { using Type = wb_range; };
template <> struct Twin<MeshBounds> { using Type = wb_bounds; };
template <> struct Twin<MeshGrids> { using Type = wb_mesh_grids; };
template <> struct Twin<MeshLayout> { using Type = wb_mesh_layout; };
template <> struct Twin<Sampler> { using Type = wb_sampler; };
template <> struct Twin<UvTransform> { using Type = wb_uv_transform; };
template <> struct Twin<NodePose> { using Type = wb_node_pose; };
template <> struct Twin<SoundLoop> { using Type = wb_sound_loop; };
template <> struct Twin<CopyId> { using Type = wb_copy_id; };
// clang-format on

template <class T>
typename Twin<T>::Type to_c(const T& value) {
  return std::bit_cast<typename Twin<T>::Type>(value);
}

template <class T>
T from_c(const typename Twin<T>::Type& value) {
  return std::bit_cast<T>(value);
}

/// This is null for no items.
template <class T>
const typename Twin<T>::Type* to_c(std::span<const T> items) {
  static_assert(sizeof(T) == sizeof(typename Twin<T>::Type));
  return items.empty() ? nullptr : reinterpret_cast<const typename Twin<T>::Type*>(items.data());
}

template <class T, class Item>
std::span<T> array_of(Item* items, std::size_t count) {
  static_assert(std::is_same_v<const typename Twin<std::remove_const_t<T>>::Type, const Item>);
  return {reinterpret_cast<T*>(items), count};
}

template <class T>
requires std::is_arithmetic_v<T> T to_c(T number) {
  return number;
}

template <class Enum>
requires std::is_enum_v<Enum> std::int32_t to_c(Enum value) {
  return static_cast<std::int32_t>(value);
}

/// A null pointer is empty text.
inline std::string_view text_at(const char* text) {
  return text != nullptr ? text : "";
}

inline std::span<std::byte> memory_at(void* memory, std::size_t size) {
  return {static_cast<std::byte*>(memory), memory != nullptr ? size : 0};
}

inline std::span<const std::byte> bytes_in(wb_bytes bytes) {
  return {static_cast<const std::byte*>(bytes.data), bytes.size};
}

inline wb_text to_c(std::string_view text) {
  return {text.empty() ? "" : text.data(), text.size()};
}

inline wb_bytes to_c(std::span<const std::byte> bytes) {
  return {bytes.empty() ? nullptr : bytes.data(), bytes.size()};
}

inline wb_object to_c(const Object& object) {
  return holding<wb_object>(object);
}

inline wb_value to_c(const Value& value) {
  return holding<wb_value>(value);
}

inline wb_entity to_c(const Entity& entity) {
  return holding<wb_entity>(entity);
}

inline wb_chunk to_c(const Chunk& chunk) {
  return holding<wb_chunk>(chunk);
}

inline wb_level to_c(const Level& level) {
  return holding<wb_level>(level);
}

wb_status to_c(const Status& status);
wb_resource to_c(const Resource& resource);
wb_chunk_event to_c(const ChunkEvent& event);

/// Sets `*target` to `convert(*result)`, or to zeros after a failure. `target` may be null.
template <class T, class Target, class Convert>
wb_status give(const Result<T>& result, Target* target, Convert convert) {
  if (target != nullptr) {
    *target = result ? convert(*result) : Target{};
  }
  return to_c(result.status());
}

template <class T, class Target>
wb_status give(const Result<T>& result, Target* target) {
  return give(result, target, [](const T& value) { return to_c(value); });
}

/// Has a C struct keep a result's value, whatever its bytes were before.
template <class Holder, class T>
wb_status keep_in(Holder* holder, Result<T> result) {
  return to_c((new (place_in<Kept<T>>(holder)) Kept<T>)->take(std::move(result)));
}

/// Calls `call(const Listener&)` with one that stands for the game's.
template <class Call>
auto with_listener(const wb_listener* listener, Call call) {
  const auto hear = [&](const ChunkEvent& event) {
    const wb_chunk_event plain = to_c(event);
    listener->hear(listener->context, &plain);
  };
  return to_c(call(listener != nullptr && listener->hear != nullptr ? Listener(hear) : Listener()));
}

/// Begins a walk of the objects of a world, a level or a chunk.
void begin_walk(const Objects<>& range, wb_objects* objects);

template <class Owner>
void begin_walk(const Owner& owner, const char* type, wb_objects* objects) {
  begin_walk(type != nullptr ? owner.objects(type) : owner.objects(), objects);
}

/// Calls `search` with a Sphere, a Box or a Ray. It returns false if the shape is none of those.
template <class Search>
bool with_shape(const wb_shape& shape, Search search) {
  const auto start = from_c<Position>(shape.position);
  if (shape.kind == WB_SPHERE) {
    search(Sphere{start, shape.radius});
  } else if (shape.kind == WB_BOX) {
    search(Box{start, from_c<Position>(shape.far_corner)});
  } else if (shape.kind == WB_RAY) {
    search(Ray{start, from_c<Vec3>(shape.direction),
               shape.length != 0 ? shape.length : Ray().length, shape.radius});
  }
  return shape.kind >= WB_SPHERE && shape.kind <= WB_RAY;
}

/// A number that is no kind gives one that no resource has.
inline ResourceKind resource_kind_of(std::int32_t kind) {
  constexpr std::int32_t unknown = 0xFF;
  return static_cast<ResourceKind>(kind >= 0 && kind < unknown ? kind : unknown);
}

/// This is no copy, since a world remembers the address of a type that did not match.
inline const detail::Expectation* expectation_of(const wb_type* type) {
  static_assert(sizeof(wb_type) == sizeof(detail::Expectation));
  return reinterpret_cast<const detail::Expectation*>(type);
}

}  // namespace worldbake::c
