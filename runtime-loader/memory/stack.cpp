#include "runtime-loader/memory/stack.hpp"

#include <algorithm>
#include <cassert>

#include "worldbake/detail/page_records.hpp"

namespace worldbake::detail {

Stack::Stack(std::span<std::byte> buffer) {
  void* start = buffer.data();
  std::size_t size = buffer.size();
  if (std::align(page_alignment, 0, start, size) != nullptr) {
    memory_ = {static_cast<std::byte*>(start), size - size % page_alignment};
  }
}

std::byte* Stack::allocate(std::uint64_t size, End end) {
  if (size > capacity() - used()) {
    return nullptr;
  }
  const auto taken = static_cast<std::size_t>(align_up(size, page_alignment));
  (end == End::low ? low_ : high_) += taken;
  peak_ = std::max(peak_, used());
  return memory_.data() + (end == End::low ? low_ - taken : capacity() - high_);
}

void Stack::reset(Marker marker) {
  std::size_t& depth = marker.end == End::low ? low_ : high_;
  assert(marker.depth <= depth);
  depth = marker.depth;
}

}  // namespace worldbake::detail
