#include "baker/base/support/workers.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <mutex>
#include <vector>

namespace worldbake::baker {
namespace {

/// Some indices that are still to be taken.
struct alignas(worker_alignment) Stretch {
  std::atomic<std::size_t> next = 0;
  std::size_t end = 0;
};

void share_out(const Workers& workers, std::string_view stage, std::size_t count,
               std::size_t stretch_count, const Workers::Task& task) {
  std::vector<Stretch> stretches(stretch_count);
  for (std::size_t number = 0; number < stretch_count; ++number) {
    stretches[number].next = count * number / stretch_count;
    stretches[number].end = count * (number + 1) / stretch_count;
  }
  std::mutex progress_mutex;
  std::size_t done = 0;
  const auto finish = [&](Stretch& stretch, unsigned worker) {
    for (std::size_t index = stretch.next++; index < stretch.end; index = stretch.next++) {
      task(index, worker);
      if (workers.progress) {
        const std::scoped_lock lock(progress_mutex);
        workers.progress(stage, ++done, count);
      }
    }
  };
  const auto work = [&](unsigned worker) {
    try {
      for (std::size_t turn = 0; turn < stretch_count; ++turn) {
        finish(stretches[(worker + turn) % stretch_count], worker);
      }
    } catch (...) {
      for (Stretch& stretch : stretches) {
        stretch.next = count;
      }
      throw;
    }
  };
  std::vector<std::future<void>> others;
  for (unsigned worker = 1; worker < std::min<std::size_t>(workers.threads, count); ++worker) {
    others.push_back(std::async(std::launch::async, work, worker));
  }
  work(0);
  for (std::future<void>& other : others) {
    other.get();
  }
}

}  // namespace

void Workers::run(std::string_view stage, std::size_t count, const Task& task) const {
  share_out(*this, stage, count, 1, task);
}

void Workers::run_in_stretches(std::string_view stage, std::size_t count, const Task& task) const {
  share_out(*this, stage, count, std::min<std::size_t>(threads, count), task);
}

}  // namespace worldbake::baker
