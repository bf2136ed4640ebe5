#pragma once

#include <cstddef>

#include "formats/file/frame_filter.hpp"

namespace worldbake::baker {

/// Where one frame of some bytes is to end, and what may be done to them before zstd.
struct FramePlan {
  std::size_t end = 0;
  detail::FrameFilter filter = detail::FrameFilter::none;
};

}  // namespace worldbake::baker
