#pragma once

#include <cstddef>
#include <cstdint>

namespace worldbake::detail {

/// The distance in bytes from this member to another place in the same page. Zero means null.
///
/// A copy would point at the wrong place, so an offset cannot be copied.
class Offset {
 public:
  constexpr Offset() = default;
  Offset(const Offset&) = delete;
  Offset& operator=(const Offset&) = delete;

  bool is_set() const { return bytes_ != 0; }

  /// The address is computed as an integer, because pointer arithmetic may not leave the struct
  /// that this is a member of.
  template <class T>
  const T* target() const {
    const auto address = reinterpret_cast<std::uintptr_t>(this) +
                         static_cast<std::uintptr_t>(static_cast<std::intptr_t>(bytes_));
    return reinterpret_cast<const T*>(address);  // NOLINT(performance-no-int-to-ptr)
  }

 private:
  std::int32_t bytes_ = 0;
};

}  // namespace worldbake::detail
