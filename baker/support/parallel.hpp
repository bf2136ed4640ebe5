#pragma once

#include <cstddef>
#include <functional>

namespace worldbake::baker {

/// Calls `task(index, worker)` for every index below `count`, on at most `threads` threads, and
/// waits. Calls with the same `worker`, which is less than `threads`, never overlap. If a task
/// throws, no more are started and the exception is thrown again here.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t index, unsigned worker)>& task);

}  // namespace worldbake::baker
