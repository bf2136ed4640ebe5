#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "worldbake/values/list.hpp"
#include "worldbake/values/string.hpp"

// Reads a value where it lies, when its kind is known only at run time.
namespace worldbake::detail {

inline std::uint64_t load_unsigned(const std::byte* value, std::size_t size) {
  std::uint64_t number = 0;
  std::memcpy(&number, value, size);
  return number;
}

inline const List<std::byte>& list_at(const std::byte* value) {
  return *reinterpret_cast<const List<std::byte>*>(value);
}

inline std::string_view text_at(const std::byte* value) {
  return reinterpret_cast<const String*>(value)->view();
}

}  // namespace worldbake::detail
