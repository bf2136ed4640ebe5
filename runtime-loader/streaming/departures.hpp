#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "formats/file/memory_plan.hpp"
#include "worldbake/detail/bytes.hpp"
#include "worldbake/level.hpp"

namespace worldbake::detail {

/// The names of the chunks that a listener heard arrive, and that were then unloaded in a call with
/// no listener. They are copied because their level may have gone by the time that one comes.
///
/// The next listener hears of these before any arrival, so there are never more of them than there
/// can be loaded chunks. They are written from the end of their room downward, at the top of the
/// world's buffer, where they outlast a reload.
class Departures {
 public:
  /// `kept` bytes at the end of `room` are the departures from before a reload.
  void set_up(std::span<std::byte> room, std::size_t kept) {
    room_ = room;
    size_ = kept;
  }

  std::size_t size() const { return size_; }

  /// Only a damaged manifest leaves too little room, and the departure is then dropped.
  void add(const Departure& departure) {
    if (plan::departure_bytes(departure.level.size(), departure.chunk.size()) <=
        room_.size() - size_) {
      push(departure.level);
      push(departure.chunk);
    }
  }

  /// Calls `tell(const Departure&)` for each, in order, and forgets them.
  template <class Tell>
  void flush(Tell tell) {
    for (std::size_t depth = 0; depth < size_;) {
      const std::string_view level = read(depth);
      tell(Departure{level, read(depth)});
    }
    size_ = 0;
  }

 private:
  std::byte* at(std::size_t depth) const { return room_.data() + (room_.size() - depth); }

  void push(std::string_view name) {
    store(at(size_ += sizeof(std::uint32_t)), static_cast<std::uint32_t>(name.size()));
    std::ranges::copy(bytes_of(name), at(size_ += name.size()));
  }

  std::string_view read(std::size_t& depth) const {
    const auto size = load<std::uint32_t>(at(depth += sizeof(std::uint32_t)));
    return text_of({at(depth += size), size});
  }

  std::span<std::byte> room_;
  std::size_t size_ = 0;
};

}  // namespace worldbake::detail
