#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "baker/base/support/members.hpp"

namespace worldbake::baker {

/// Is told that `done` of the `total` steps of a stage are finished. Calls never overlap.
using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;

/// What each worker writes often is aligned to this, so that no two fight over a cache line.
inline constexpr std::size_t worker_alignment = 128;

/// How many threads a bake spreads its work over, and whom it tells of its progress.
struct Workers {
  unsigned threads = 1;
  Progress progress;

  using Task = std::function<void(std::size_t index, unsigned worker)>;

  /// Calls `task(index, worker)` for every index below `count`, and waits. Calls with the same
  /// `worker`, which is less than `threads`, never overlap. If a task throws, no more are started
  /// and the exception is thrown again here. The tasks start in order.
  void run(std::string_view stage, std::size_t count, const Task& task) const;

  /// The same, but each worker does its own stretch of the indices before it helps the others. This
  /// is for stages that go through the same data in turn: a worker then finds most of its input in
  /// its own core's cache.
  void run_in_stretches(std::string_view stage, std::size_t count, const Task& task) const;

  static auto members(auto& self) { return tie_members<2>(self); }
};

}  // namespace worldbake::baker
