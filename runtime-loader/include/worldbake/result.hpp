#pragma once

#include <cassert>
#include <optional>
#include <type_traits>
#include <utility>

#include "worldbake/status.hpp"

namespace worldbake {

/// A value, or the status that says why there is none. `T` may be a reference.
template <class T>
class [[nodiscard]] Result {
  using Plain = std::remove_reference_t<T>;
  static constexpr bool is_reference = std::is_reference_v<T>;

 public:
  Result(T value) {
    if constexpr (is_reference) {
      stored_ = &value;
    } else {
      stored_.emplace(std::move(value));
    }
  }

  Result(const Status& failure) : status_(failure) { assert(!failure.ok()); }

  bool ok() const { return status_.ok(); }
  explicit operator bool() const { return ok(); }
  const Status& status() const { return status_; }

  /// The value. It is a mistake to ask for it unless `ok()`.
  Plain& operator*() {
    assert(ok());
    return *stored_;
  }

  const Plain& operator*() const {
    assert(ok());
    return *stored_;
  }

  Plain* operator->() { return &**this; }
  const Plain* operator->() const { return &**this; }

 private:
  std::conditional_t<is_reference, Plain*, std::optional<Plain>> stored_{};
  Status status_;
};

}  // namespace worldbake
