#pragma once

#include <atomic>

#include "worldbake/detail/generated.hpp"
#include "worldbake/status.hpp"

namespace worldbake::detail {

/// The last generated struct that could not read its type. Any thread that reads the world may set
/// it, so that a failure which looks like an empty range is still reported.
struct Mismatch {
  std::atomic<const Expectation*> expected = nullptr;

  /// Gives `layout_mismatch` once for each time that it has been set, or else success.
  Status take() {
    const Expectation* found = expected.exchange(nullptr, std::memory_order_relaxed);
    return found != nullptr ? Status(Code::layout_mismatch, found->name) : Status();
  }
};

}  // namespace worldbake::detail
