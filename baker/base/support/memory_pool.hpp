#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace worldbake::baker {

/// Bounds the memory that jobs on several threads work with. Together they take at most its
/// capacity, except that one at a time may go beyond it. So no job is too large, and none waits for
/// ever.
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

/// One job's part of a pool, which it holds until the lease ends. A thread may have only one.
class MemoryLease {
 public:
  /// With no pool, nothing ever waits.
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
