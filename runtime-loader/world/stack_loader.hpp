#pragma once

#include <cstdint>

#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/memory/stack.hpp"
#include "runtime-loader/world/loaded_level.hpp"

namespace worldbake::detail {

/// Loads parts of a level onto the low end of a stack. After a failure the caller resets the stack.
class StackLoader {
 public:
  StackLoader(Files& files, Decoder& decoder, Stack& stack, LoadedLevel& level)
      : files_(files), decoder_(decoder), stack_(stack), level_(level) {}

  /// The directory, and all that is not streamed.
  Status load_level();

  /// Loads a chunk with whichever of its resources are not yet in memory, and publishes it.
  Status load_chunk(std::uint32_t chunk, IdIndex& ids);

 private:
  Status no_room() const { return Status(Code::out_of_memory, level_.name()); }

  Status load_directory(const BakedFile& file);
  Status load_resource(std::uint32_t resource);
  Status load_pages(const ChunkRecord& chunk, const BakedFile& file);

  Files& files_;
  Decoder& decoder_;
  Stack& stack_;
  LoadedLevel& level_;
};

}  // namespace worldbake::detail
