#pragma once

#include <cstddef>

// What a World reports about itself, for loading screens and debug overlays.
namespace worldbake {

/// Bytes of some memory.
struct Usage {
  std::size_t capacity = 0;
  std::size_t used = 0;
  std::size_t peak = 0;  ///< The most that has been in use at once.
};

/// One of a level's pools, counted in blocks.
struct PoolUse {
  std::size_t block_size = 0;
  std::size_t block_count = 0;
  std::size_t used = 0;
  std::size_t peak = 0;  ///< Since the level was loaded.
};

/// How far the world is from having all that is wanted.
struct Progress {
  /// Nothing is left to do: every level and chunk that is wanted has loaded or failed.
  bool is_done = true;

  /// From 0 to 1, by bytes. It does not fall while what is wanted stays the same.
  float fraction = 1;

  /// These also count the prefabs and resources that tickets ask for.
  std::size_t chunks_loading = 0;
  std::size_t chunks_failed = 0;
};

}  // namespace worldbake
