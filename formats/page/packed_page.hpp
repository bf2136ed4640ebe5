#pragma once

#include <cstddef>
#include <numeric>
#include <span>

#include "formats/page/lane_decoding.hpp"

// A page as it is compressed: where its tail starts, as a u32; then the page's bytes in order, with
// each long array as lanes; then the tail.
//
// The tail holds what is noise: the ids, and the planes whose bytes are as good as random. It can
// be stored nearly as it is, and the rest gets codes that suit it better.
namespace worldbake::detail {

/// Calls `visit(PageArray)` for each array that is not stored as it is. Where a stride is not whole
/// words, two or four elements count as one, and any that are left over stay as they are.
template <class Visit>
void for_each_packed_array(const PageHeader& page, Visit visit) {
  constexpr std::uint32_t fewest = 16;
  for_each_array(page, [&](PageArray array) {
    const std::uint32_t together = 4 / std::gcd(array.stride, 4U);
    if (array.stride > 1 && array.count / together >= fewest) {
      visit(PageArray{array.offset, array.count / together, array.stride * together, array.column});
    }
  });
}

/// Fills `page`, which is aligned for one, and checks its tables. False if `packed` is not sound.
/// The `plane_overrun` bytes after `packed` must be readable, and may hold anything.
bool unpack_page(Bytes packed, std::span<std::byte> page,
                 Instructions instructions = Instructions::widest);

}  // namespace worldbake::detail
