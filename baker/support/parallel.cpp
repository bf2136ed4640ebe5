#include "baker/support/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace worldbake::baker {

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(std::size_t index, unsigned worker)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        task(index, worker);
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
