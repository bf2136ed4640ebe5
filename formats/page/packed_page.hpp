#pragma once

#include <cstddef>
#include <numeric>
#include <span>

#include "formats/page/lane_decoding.hpp"

// The form in which a page is compressed. It starts with the offset of its tail, as a u32. Then
// come the page's bytes in order, with each long array as lanes, and last comes the tail.
//
// The tail holds the *noise*, which is the ids and the planes whose bytes are as good as random.
// Keeping those apart lets them be stored nearly as they are, and gives the rest codes that suit it
// better.
namespace worldbake::detail {

/// What a page has for ids. Indices are small numbers, so they are packed as any other array is.
enum class IdColumn : std::uint8_t { ids, indices };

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

/// Fills `page`, which must be aligned for a page, and checks its tables. It returns false if
/// `packed` is not valid. The `plane_overrun` bytes after `packed` must be readable, and may hold
/// anything.
bool unpack_page(Bytes packed, std::span<std::byte> page, IdColumn id_column,
                 Instructions instructions = Instructions::widest);

}  // namespace worldbake::detail
