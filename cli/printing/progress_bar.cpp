#include "cli/printing/progress_bar.hpp"

#include <string>
#include <utility>

#include <fmt/format.h>

#include "cli/printing/streams.hpp"

namespace worldbake::cli {

void ProgressBar::show(std::string_view stage, std::size_t done, std::size_t total) {
  constexpr std::size_t width = 30;
  const Clock::time_point now = Clock::now();
  if (now < next_drawing_ || total == 0) {
    return;
  }
  next_drawing_ = now + std::chrono::milliseconds(80);
  is_shown_ = true;
  write_errors(fmt::format("\r{:<10} [{:<{}}] {}/{}\x1b[K", stage,
                           std::string(width * done / total, '#'), width, done, total));
}

void ProgressBar::clear() {
  if (std::exchange(is_shown_, false)) {
    write_errors("\r\x1b[K");
  }
}

}  // namespace worldbake::cli
