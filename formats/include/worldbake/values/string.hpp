#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "worldbake/detail/offset.hpp"

namespace worldbake {

/// A `string` field: UTF-8 that lives in the same page. It cannot be copied; copy its `view()`.
class String {
 public:
  std::size_t size() const { return text_.is_set() ? *text_.target<std::uint32_t>() : 0; }
  bool empty() const { return size() == 0; }

  /// The text, followed by a zero byte.
  const char* c_str() const {
    return text_.is_set() ? text_.target<char>() + sizeof(std::uint32_t) : "";
  }

  std::string_view view() const { return {c_str(), size()}; }
  operator std::string_view() const { return view(); }
  bool operator==(std::string_view other) const { return view() == other; }

 private:
  template <class T>
  friend class Optional;

  detail::Offset text_;
};

}  // namespace worldbake
