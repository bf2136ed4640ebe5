#pragma once

#include <cstddef>

namespace worldbake::test {

/// Counts the heap allocations of every thread, by `malloc`, `new` or their relatives, from when it
/// is made. It works under the sanitizers too.
class AllocationCounter {
 public:
  AllocationCounter();

  std::size_t count() const;

 private:
  std::size_t start_;
};

}  // namespace worldbake::test
