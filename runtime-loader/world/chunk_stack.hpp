#pragma once

#include <cstdint>
#include <optional>

#include "runtime-loader/world/stack_loader.hpp"

namespace worldbake::detail {

/// The streamed chunks that a game has loaded by name, on top of their level.
class ChunkStack {
 public:
  ChunkStack(Files& files, Decoder& decoder, Stack& stack, LoadedLevel& level)
      : stack_(stack), level_(level), loader_(files, decoder, stack, level) {}

  /// Loads a chunk and all that it depends on, or none of them.
  Status push_with_dependencies(std::uint32_t chunk);

  /// Loads one chunk, or nothing.
  Status push(std::uint32_t chunk);

  void clear() { pop_to(nullptr); }

  std::optional<ObjectPlace> find_object(Id id) const;

 private:
  /// Each brings its own index, so that the level's need not have room for them all.
  struct Pushed {
    Stack::Marker start;
    Pushed* below = nullptr;
    Pushed* above = nullptr;
    IdIndex ids;
    std::uint32_t chunk = 0;
  };

  void pop_to(const Pushed* survivor);
  void release(const Pushed& pushed);

  Stack& stack_;
  LoadedLevel& level_;
  StackLoader loader_;
  Pushed* top_ = nullptr;
};

}  // namespace worldbake::detail
