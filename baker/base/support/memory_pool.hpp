#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace worldbake::baker {

/// Bounds the memory that jobs on several threads work with. Together the jobs take at most the
/// pool's capacity, except that one job at a time may go beyond it. So no job is too large, and no
/// job waits for ever.
class MemoryPool {
 public:
  explicit MemoryPool(std::uint64_t capacity) : free_(capacity) {}

 private:
  friend class MemoryLease;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t free_;
  bool is_overdrawn_ = false;
};

/// One job's share of a pool, which the job holds until the lease is destroyed. A thread may have
/// only one lease.
class MemoryLease {
 public:
  /// A lease that has no pool never waits.
  explicit MemoryLease(MemoryPool* pool = nullptr) : pool_(pool) {}
  ~MemoryLease();
  MemoryLease(const MemoryLease&) = delete;
  MemoryLease& operator=(const MemoryLease&) = delete;

  /// Waits until the job may use this much more.
  void add(std::uint64_t bytes);

 private:
  MemoryPool* pool_;
  std::uint64_t taken_ = 0;
  bool overdraws_ = false;
};

}  // namespace worldbake::baker
