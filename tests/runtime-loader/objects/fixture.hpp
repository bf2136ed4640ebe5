#pragma once

#include <fstream>
#include <sstream>
#include <string>
#include <string_view>

#include <gmock/gmock.h>

#include "arena.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {

/// The source of a world with the schema of `arena.hpp`, and these further sections.
inline std::string arena_with(std::string_view sections) {
  std::ostringstream text;
  text << std::ifstream(WORLDBAKE_ARENA).rdbuf() << sections << "\n---\nlevel: main\nobjects: []\n";
  return text.str();
}

/// A level whose cells are 100 wide, and are loaded only from within.
inline constexpr std::string_view small_cells =
    "layers: {main: {cell_size: 100, load_distance: 1, unload_margin: 1}}\n";

/// The middles of two of those cells, too far apart for both to be loaded.
inline constexpr Position west{50, 0, 50};
inline constexpr Position east{350, 0, 50};

/// The name of a Status, or of that of anything that has one.
template <class Outcome>
std::string why(const Outcome& outcome) {
  if constexpr (requires { outcome.status(); }) {
    return outcome.status().name();
  } else {
    return outcome.name();
  }
}

}  // namespace worldbake::test
