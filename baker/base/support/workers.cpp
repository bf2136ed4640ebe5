#include "baker/base/support/workers.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <vector>

namespace worldbake::baker {

void Workers::run(std::string_view stage, std::size_t count,
                  const std::function<void(std::size_t index, unsigned worker)>& task) const {
  std::mutex progress_mutex;
  std::size_t done = 0;
  std::atomic<std::size_t> next = 0;
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        task(index, worker);
        if (progress) {
          const std::scoped_lock lock(progress_mutex);
          progress(stage, ++done, count);
        }
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (unsigned worker = 1; worker < std::min<std::size_t>(threads, count); ++worker) {
    others.push_back(std::async(std::launch::async, work, worker));
  }
  work(0);
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace worldbake::baker
