#pragma once

#include <array>
#include <atomic>
#include <cstdint>

#include "runtime-loader/level/loaded_level.hpp"
#include "runtime-loader/memory/room.hpp"
#include "runtime-loader/streaming/request_queue.hpp"

namespace worldbake::detail {

class PartLoader;

/// Hands the resources that are for the GPU to the game's observer. uploader.cpp has the only
/// implementation, which a game links only if it has an observer. Each `resource` here is one that
/// owns its bytes.
class Uploader {
 public:
  /// Gets ready for a job that decodes the next pieces. It returns `loading` if that job is to be
  /// queued, or `busy` if it has to wait. Any other code is the resource's outcome.
  virtual Code prepare(PartLoader& loader, std::uint32_t resource, RequestQueue& queue,
                       bool must_fit) = 0;

  /// Does that job, on any thread.
  virtual Code perform(LoadedLevel& level, std::uint32_t resource, Decoder& decoder,
                       const std::atomic<bool>& is_cancelled) = 0;

  /// Gives the game what the job has decoded. It returns the resource's outcome, which is `loading`
  /// while there are more pieces.
  virtual Code finish(LoadedLevel& level, std::uint32_t resource, Code result, bool is_wanted) = 0;

  /// Lets go of an upload, if there is one. No job may be working on it.
  virtual void drop(LoadedLevel& level, std::uint32_t resource) = 0;

  /// Requests the uploads that no streamed unit is waiting for, and sets `loader.uploads`.
  virtual void catch_up(PartLoader& loader, RequestQueue& queue, bool must_fit) = 0;

  /// Lets go of every upload, so that those which are wanted begin again.
  virtual void start_again() = 0;

  Usage usage;

 protected:
  ~Uploader() = default;
};

/// The rooms that units on demand load into, in a buffer and on the GPU.
struct DemandRooms {
  Room buffer{};
  Usage gpu{};
};

/// What the levels of one world share while they load.
struct LoadingContext {
  /// The index in `loaders` of the level that a scene has for the resources of its travellers.
  static constexpr std::size_t travel_level = 3;

  Files& files;
  DemandRooms on_demand{};
  Uploader* uploader = nullptr;  ///< This is null if there is no observer, or nothing to upload.

  /// The index is a LevelRole. A level is here from when its directory has been read until it has
  /// given everything back.
  std::array<PartLoader*, 4> loaders{};
};

}  // namespace worldbake::detail
