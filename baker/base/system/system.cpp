#include "baker/base/system/system.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace worldbake::baker::system {

Failure::Failure(std::string_view action, const std::filesystem::path& path, std::error_code why)
    : std::runtime_error(fmt::format("cannot {} '{}': {}", action, path.string(), why.message())) {}

// Times are taken from a clock that ticks every 16 ms at worst, and some file systems round them to
// one or two seconds.
void FileStamp::settle(std::chrono::system_clock::time_point now) {
  constexpr std::chrono::milliseconds fine_tick(25);
  constexpr auto coarse_tick = std::chrono::seconds(2) + fine_tick;
  const std::chrono::nanoseconds tick = changed % 1'000'000'000 != 0 ? fine_tick : coarse_tick;
  const std::chrono::nanoseconds latest(std::max(modified, changed));
  is_settled = latest + tick < now.time_since_epoch() ? 1 : 0;
}

}  // namespace worldbake::baker::system
