#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "worldbake/level.hpp"
#include "worldbake/status.hpp"

namespace worldbake {

struct ChunkEvent {
  enum class Kind : std::uint8_t {
    loaded,     ///< The chunk, its resources and the targets of its hard refs can all be read.
    unloading,  ///< All of that can still be read for the last time, if `chunk.is_loaded()`.
    failed,     ///< The chunk is wanted but cannot be loaded; `status` says why.
  };

  Kind kind;
  Chunk chunk;
  Status status;
};

/// Only an Observer hears of resources. One that fails is reported through its chunk, unless a
/// ticket asked for the resource itself.
struct ResourceEvent {
  using Kind = ChunkEvent::Kind;

  Kind kind;
  Resource resource;  ///< After a failure, it has only its id, kind and size.
  Status status;
};

namespace detail {

template <class T>
concept Hearer =
    std::is_class_v<std::remove_reference_t<T>> && std::invocable<T&, const ChunkEvent&>;

}

/// Refers to anything that can be called with a `const ChunkEvent&`, for the length of one call to
/// a World. It does not own it, so do not keep one.
///
/// A listener may read the world, move sources, switch layers, `retry` and `request_level`. A call
/// that takes a listener gives it `busy`.
class Listener {
 public:
  /// Nobody. Arrivals and departures then wait for the next listener, and failures are not told.
  Listener() = default;

  // NOLINTBEGIN(bugprone-forwarding-reference-overload): a Listener itself is not callable.
  template <detail::Hearer Hear, class Plain = std::remove_reference_t<Hear>>
  Listener(Hear&& hear)
      : object_(std::addressof(hear)), call_([](const Listener& self, const ChunkEvent& event) {
          (*static_cast<Plain*>(const_cast<void*>(self.object_)))(event);
        }) {}
  // NOLINTEND(bugprone-forwarding-reference-overload)

  Listener(void (*hear)(const ChunkEvent&))
      : function_(hear),
        call_([](const Listener& self, const ChunkEvent& event) { self.function_(event); }) {}

  explicit operator bool() const { return call_ != nullptr; }
  void tell(const ChunkEvent& event) const { call_(*this, event); }

 private:
  const void* object_ = nullptr;
  void (*function_)(const ChunkEvent&) = nullptr;
  void (*call_)(const Listener&, const ChunkEvent&) = nullptr;
};

}  // namespace worldbake
