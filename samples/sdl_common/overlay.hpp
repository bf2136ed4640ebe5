#pragma once

#include <deque>
#include <string>

#include "screen.hpp"

namespace sample {

/// A panel that shows chunks arriving and leaving, and the stack and the pools filling. Pass it to
/// a World as its listener.
class Overlay {
 public:
  void operator()(const worldbake::ChunkEvent& event);
  void draw(Screen& screen, const worldbake::World& world, const std::string& level_name) const;

  bool is_shown = true;

 private:
  struct Entry {
    worldbake::ChunkEvent::Kind kind;
    std::string chunk;
    std::string level;
  };

  Color color_of(const worldbake::Chunk& chunk) const;
  void draw_chunks(Screen& screen, const worldbake::Level& level, Point& pen) const;

  std::deque<Entry> log_;  ///< The newest first.
};

/// How many of a level's chunks are in memory, as `3 of 40 chunks`.
std::string count_chunks(const worldbake::Level& level);

}  // namespace sample
