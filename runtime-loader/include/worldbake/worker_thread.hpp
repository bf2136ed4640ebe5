#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>

#if defined(__linux__)
#include <pthread.h>
#include <sched.h>
#endif

#include "worldbake/jobs.hpp"

namespace worldbake {

/// One thread that runs jobs in order. Starting it is its only use of the heap. Several worlds may
/// share it.
class WorkerThread final : public Jobs {
 public:
  WorkerThread() = default;
  WorkerThread(const WorkerThread&) = delete;
  WorkerThread& operator=(const WorkerThread&) = delete;

  /// Runs the jobs that are left, then ends the thread.
  ~WorkerThread() {
    {
      const std::scoped_lock lock(mutex_);
      is_stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
  }

  /// If very many jobs are already waiting, this one is run at once by the caller.
  void submit(Job job) override {
    std::unique_lock lock(mutex_);
    if (count_ == waiting_.size()) {
      lock.unlock();
      job.run();
      return;
    }
    waiting_[(first_ + count_++) % waiting_.size()] = job;
    // With the lock held: once the job has run, another thread may destroy this worker.
    changed_.notify_one();
  }

 private:
  void serve() {
#if defined(SCHED_BATCH)
    // Otherwise, with no processor free, waking this thread would put the game's own on hold.
    const sched_param no_priority{};
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &no_priority);
#endif
    std::unique_lock lock(mutex_);
    // MinGW allocates at the first wait, which would otherwise come after the first job.
    changed_.wait_for(lock, std::chrono::seconds(0));
    while (count_ != 0 || !is_stopping_) {
      if (count_ == 0) {
        changed_.wait(lock);
        continue;
      }
      const Job job = waiting_[first_];
      first_ = (first_ + 1) % waiting_.size();
      --count_;
      lock.unlock();
      job.run();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<Job, 64> waiting_{};
  std::size_t first_ = 0;
  std::size_t count_ = 0;
  bool is_stopping_ = false;
  std::thread thread_{[this] { serve(); }};
};

}  // namespace worldbake
