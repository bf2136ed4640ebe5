#pragma once

#include <map>
#include <mutex>
#include <string>
#include <utility>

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

  /// Gives the place of a result without making it. `prepare` is called if nothing is there yet.
  template <class Prepare>
  const Result& reserve(const std::string& path, const Prepare& prepare) {
    const std::scoped_lock lock(mutex_);
    const auto [slot, is_new] = slots_.try_emplace(path);
    if (is_new) {
      prepare(slot->second.result);
    }
    return slot->second.result;
  }

  /// The results that have been made. Do not call this while any thread may call `get`.
  std::map<std::string, const Result*> all() const {
    std::map<std::string, const Result*> made;
    for (const auto& [path, slot] : slots_) {
      if (slot.is_filled) {
        made.emplace(path, &slot.result);
      }
    }
    return made;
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
