#include "baker/base/support/memory_pool.hpp"

namespace worldbake::baker {

MemoryLease::~MemoryLease() {
  if (pool_ != nullptr) {
    const std::scoped_lock lock(pool_->mutex_);
    pool_->free_ += taken_;
    pool_->is_overdrawn_ &= !overdraws_;
    pool_->changed_.notify_all();
  }
}

void MemoryLease::add(std::uint64_t bytes) {
  if (pool_ == nullptr || overdraws_) {
    return;
  }
  std::unique_lock lock(pool_->mutex_);
  pool_->changed_.wait(lock, [&] { return bytes <= pool_->free_ || !pool_->is_overdrawn_; });
  if (bytes <= pool_->free_) {
    pool_->free_ -= bytes;
    taken_ += bytes;
  } else {
    pool_->is_overdrawn_ = overdraws_ = true;
  }
}

}  // namespace worldbake::baker
