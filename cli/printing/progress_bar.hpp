#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

namespace worldbake::cli {

/// One line of standard error, redrawn in place. Work that ends quickly never shows it.
class ProgressBar {
 public:
  ProgressBar() = default;
  ~ProgressBar() { clear(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(std::string_view stage, std::size_t done, std::size_t total);
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point next_drawing_ = Clock::now() + std::chrono::milliseconds(300);
  bool is_shown_ = false;
};

}  // namespace worldbake::cli
