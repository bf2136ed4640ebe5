#pragma once

#include <map>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace worldbake::baker::editors {

/// Holds what was made of each file. Each result is made once, however many threads ask for it, and
/// never moves.
template <class Result>
class OnceByPath {
 public:
  template <class Fill>
  const Result& get(const std::string& path, const Fill& fill) {
    std::unique_lock lock(mutex_);
    Slot& slot = slots_[path];
    lock.unlock();
    const std::scoped_lock filling(slot.mutex);
    if (!std::exchange(slot.is_filled, true)) {
      fill(slot.result);
    }
    return slot.result;
  }

  /// Do not call this while any thread may call `get`.
  std::vector<std::string> paths() const {
    std::vector<std::string> all;
    for (const auto& [path, slot] : slots_) {
      all.push_back(path);
    }
    return all;
  }

 private:
  struct Slot {
    std::mutex mutex;
    bool is_filled = false;
    Result result{};
  };

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace worldbake::baker::editors
