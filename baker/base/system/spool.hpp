#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "baker/base/system/system.hpp"

namespace worldbake::baker {

/// Keeps bytes until they are wanted: in memory up to a limit, and beyond that in a temporary file.
/// Any thread may call any method. It throws system::Failure.
class Spool {
 public:
  explicit Spool(std::uint64_t memory_limit) : room_(memory_limit) {}

  /// Gives the number to `take` them by.
  std::size_t put(std::string bytes);

  /// Each may be taken once.
  std::string take(std::size_t number);

 private:
  struct Item {
    std::string bytes;
    std::optional<std::uint64_t> offset;  ///< If it is in the file instead.
    std::size_t size = 0;
  };

  std::mutex mutex_;
  std::uint64_t room_;
  std::deque<Item> items_;
  std::optional<system::TemporaryFile> file_;
  std::uint64_t file_size_ = 0;
};

}  // namespace worldbake::baker
