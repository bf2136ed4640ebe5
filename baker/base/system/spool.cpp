#include "baker/base/system/spool.hpp"

#include <utility>

namespace worldbake::baker {

std::size_t Spool::put(std::string bytes) {
  std::unique_lock lock(mutex_);
  const std::size_t number = items_.size();
  if (bytes.size() <= room_) {
    room_ -= bytes.size();
    items_.emplace_back().bytes = std::move(bytes);
    items_.back().bytes.shrink_to_fit();
    return number;
  }
  if (!file_) {
    file_.emplace();
  }
  const std::uint64_t offset = std::exchange(file_size_, file_size_ + bytes.size());
  items_.push_back({{}, offset, bytes.size()});
  lock.unlock();
  file_->write(offset, bytes);
  return number;
}

std::string Spool::take(std::size_t number) {
  std::unique_lock lock(mutex_);
  Item item = std::move(items_[number]);
  lock.unlock();
  return item.offset ? file_->read(*item.offset, item.size) : std::move(item.bytes);
}

}  // namespace worldbake::baker
