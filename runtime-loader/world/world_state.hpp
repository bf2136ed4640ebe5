#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include "runtime-loader/decoding/decoder.hpp"
#include "runtime-loader/memory/stack.hpp"
#include "runtime-loader/world/chunk_stack.hpp"
#include "runtime-loader/world/loaded_level.hpp"
#include "runtime-loader/world/manifest.hpp"
#include "worldbake/world.hpp"

namespace worldbake::detail {

/// One of the three places where a level can be.
struct LevelPlace {
  std::optional<LoadedLevel> level;
  Stack::Marker start;
};

/// All that a World is, at the bottom of its own buffer.
///
///     | this | manifest | decoder | resident | level | chunks loaded by name | free | air lock |
struct WorldState {
  Files& files;
  Stack stack;
  Head head{};
  Manifest manifest{};
  Decoder decoder{};
  std::array<LevelPlace, 3> places{};  ///< By LevelRole.
  std::optional<ChunkStack> chunks{};  ///< Exists while an ordinary level is loaded.

  /// For worldbake's own tools.
  static WorldState& of(const World& world) { return *world.state_; }

  LevelPlace& place(LevelRole role) { return places[static_cast<std::size_t>(role)]; }

  Status read_manifest();
  Status load(const LevelRecord& record);
  void unload(LevelRole role);

  /// The first answer that `ask(level)` gives, of the ordinary level, the resident one and the air
  /// lock in that order.
  template <class Ask>
  auto ask_levels(Ask ask) const {
    decltype(ask(*places[0].level)) answer;
    for (const LevelPlace& each : places) {
      if (!answer && each.level) {
        answer = ask(*each.level);
      }
    }
    return answer;
  }
};

}  // namespace worldbake::detail
