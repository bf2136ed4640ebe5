#pragma once

#include <bit>
#include <cstdint>

#include "formats/file/byte_stream.hpp"
#include "formats/landscape/packed_copies.hpp"
#include "worldbake/values/id.hpp"

namespace worldbake::detail {

/// Calls `visit(number)` for each bit that is set, from the lowest of the first byte on.
template <class Visit>
void for_each_set_bit(Bytes bits, Visit visit) {
  for (std::size_t place = 0; place < bits.size(); ++place) {
    for (auto left = std::to_integer<unsigned>(bits[place]); left != 0; left &= left - 1) {
      visit(std::uint64_t{place} * 8 + static_cast<unsigned>(std::countr_zero(left)));
    }
  }
}

/// The item of a save that says which copies of one group have been removed. Their numbers are the
/// bits of a bitmap, or else each is given by its gap from the one before, whichever is shorter.
struct SavedCopies {
  Id group;
  bool is_bitmap = false;
  Bytes numbers;

  static SavedCopies read(ByteReader& reader) {
    return {reader.plain<Id>(), reader.plain<std::uint8_t>() != 0, reader.rest()};
  }

  /// Calls `visit(number)` for each, in ascending order. It returns false if they are damaged.
  template <class Visit>
  bool for_each(Visit visit) const {
    for_each_set_bit(is_bitmap ? numbers : Bytes(), visit);
    ByteReader gaps(is_bitmap ? Bytes() : numbers);
    for (std::uint64_t next = 0; gaps.has_more(); ++next) {
      const std::uint64_t gap = gaps.number();
      if (gap > largest_copy_number || (next += gap) > largest_copy_number) {
        return false;
      }
      visit(next);
    }
    return gaps.ok();
  }

  /// Writes the item's bytes for anything that has such a `for_each`.
  template <class Numbers>
  static void write(Id group, const Numbers& numbers, ByteWriter& writer) {
    ByteWriter counter;
    const std::uint64_t bitmap_size = (write_gaps(numbers, counter) + 7) / 8;
    const bool is_bitmap = bitmap_size < counter.size();
    writer.plain(group);
    writer.plain(is_bitmap);
    is_bitmap ? write_bitmap(numbers, writer) : void(write_gaps(numbers, writer));
  }

 private:
  /// Gives the number after the last.
  template <class Numbers>
  static std::uint64_t write_gaps(const Numbers& numbers, ByteWriter& writer) {
    std::uint64_t next = 0;
    numbers.for_each([&](std::uint64_t number) {
      writer.number(number - next);
      next = number + 1;
    });
    return next;
  }

  template <class Numbers>
  static void write_bitmap(const Numbers& numbers, ByteWriter& writer) {
    std::uint64_t place = 0;
    std::byte bits{0};
    numbers.for_each([&](std::uint64_t number) {
      for (; place < number / 8; ++place, bits = std::byte{0}) {
        writer.plain(bits);
      }
      bits |= std::byte{1} << (number % 8);
    });
    writer.plain(bits);
  }
};

}  // namespace worldbake::detail
