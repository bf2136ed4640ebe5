#pragma once

#include <map>
#include <mutex>

namespace worldbake::baker {

/// Results that are worked out once each, by whichever thread first asks, while the others wait.
template <class Key, class Result>
class SharedResults {
 public:
  /// The result lives as long as this object.
  template <class Make>
  const Result& get(const Key& key, const Make& make) {
    Slot& slot = slot_for(key);
    const std::scoped_lock lock(slot.mutex);
    if (!slot.result) {
      slot.result = make();
    }
    return *slot.result;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Result> result;
  };

  Slot& slot_for(const Key& key) {
    const std::scoped_lock lock(mutex_);
    return slots_[key];
  }

  std::mutex mutex_;
  std::map<Key, Slot> slots_;
};

}  // namespace worldbake::baker
