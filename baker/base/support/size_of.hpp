#pragma once

#include <cstdint>

namespace worldbake::baker {

/// A table's size, as records store it.
template <class Table>
std::uint32_t size_of(const Table& table) {
  return static_cast<std::uint32_t>(table.size());
}

}  // namespace worldbake::baker
