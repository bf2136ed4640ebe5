#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "worldbake/events.hpp"
#include "worldbake/resource.hpp"

namespace worldbake {

class Observer;
struct ObjectEvent;

namespace detail {

class Stack;
class Uploader;
struct LoadingContext;
struct WorldExtras;
struct WorldState;

/// Makes the part of the runtime that feeds an observer. It returns null if there is no room.
Uploader* create_uploader(Observer& observer, const LoadingContext& context,
                          const WorldExtras& extras, Stack& stack);

}  // namespace detail

/// How a game wants one resource that is baked with `memory: gpu`.
struct Upload {
  /// Any number of the game's, such as the name of a texture. It is `Resource::handle` from now on.
  std::uint64_t handle = 0;

  /// If this is not empty, a job decodes all the cooked bytes straight into it, and no pieces are
  /// given. It needs `Resource::size` bytes, and must last until `end_upload` or `release`.
  /// Decoding reads it as well, so it should be memory that the processor caches.
  std::span<std::byte> memory{};
};

/// Hears of every chunk and resource that comes or goes, whichever call causes that. Derive from
/// it, and name it in OpenOptions. It must outlive the world, whose destructor tells it of all that
/// goes.
///
/// Every method is called on the thread that calls the world. It may do what a Listener may, and
/// may take and release tickets. docs/rendering.md shows how to feed a renderer with it.
class Observer {
 public:
  /// A chunk is announced after its resources, and its going is announced before theirs.
  virtual void on_chunk(const ChunkEvent& /*event*/) {}

  /// Each resource is announced once, however many chunks and prefabs use it. Its view stays good
  /// until it is announced as `unloading`.
  virtual void on_resource(const ResourceEvent& /*event*/) {}

  /// Tells of objects that join or leave the world's Scene, if it has one.
  virtual void on_objects(const ObjectEvent& /*event*/) {}

  /// The bytes of a resource with `memory: gpu` are about to come. Its facts can be read already.
  /// This is called once for all the resources that have equal bytes.
  virtual Upload begin_upload(const Resource& /*resource*/) { return {}; }

  /// Gives the next bytes, which have been checked and last only for this call. A piece of a
  /// texture is whole rows.
  virtual void upload_piece(const Resource& /*resource*/, const Piece& /*piece*/) {}

  /// The game has all the bytes.
  virtual void end_upload(const Resource& /*resource*/) {}

  /// The game should free what `begin_upload` made. This is called exactly once for each upload
  /// that has begun, even if it was cancelled or failed before its end.
  virtual void release(const Resource& /*resource*/) {}

 protected:
  ~Observer() = default;

 private:
  friend struct detail::WorldState;

  /// A world reaches the code for uploads through this, so a game with no observer links none of
  /// it.
  decltype(&detail::create_uploader) create_uploader_ = detail::create_uploader;
};

}  // namespace worldbake
