#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>

#include "baker/base/system/system.hpp"

namespace worldbake::baker {

/// Keeps byte strings until they are wanted. They stay in memory up to a limit, and the rest go to
/// a temporary file. Any thread may call any method. Methods throw system::Failure.
class Spool {
 public:
  explicit Spool(std::uint64_t memory_limit) : room_(memory_limit) {}

  /// Keeps `bytes`, and returns the number by which to `take` them.
  std::size_t put(std::string bytes);

  /// Gives back the bytes with that number. Each number may be taken only once.
  std::string take(std::size_t number);

 private:
  struct Item {
    std::string bytes;
    /// This is set if the bytes are in the file instead of in memory.
    std::optional<std::uint64_t> offset;
    std::size_t size = 0;
  };

  std::mutex mutex_;
  std::uint64_t room_;
  std::deque<Item> items_;
  std::optional<system::TemporaryFile> file_;
  std::uint64_t file_size_ = 0;
};

}  // namespace worldbake::baker
