#pragma once

// The copies of one prefab in one cell, as docs/landscape-format.md describes them.
//
// Each copy is a few whole numbers, which are stored in columns. A column takes only the bits that
// its own numbers need, so copies that are upright, or of one size, pay nothing for tilt or scale.
// They can still be read in any order, straight from their page.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "worldbake/detail/bytes.hpp"
#include "worldbake/values/math.hpp"

namespace worldbake::detail {

/// The first ground coordinate has two columns. Copies are sorted by it, so zstd then makes next to
/// nothing of its high byte.
namespace copy_column {
enum : std::size_t {
  first_high,
  first_low,
  second,
  height,
  largest_part,  ///< Which of a quaternion's four parts is left out. The other three follow.
  scale = largest_part + 4,
  number = scale + 3,
  count,
};
}  // namespace copy_column

using CopyRow = std::array<std::uint32_t, copy_column::count>;

/// A cell is this many steps wide.
inline constexpr double steps_in_cell = 65'536;

/// A column's numbers are `base` plus what is stored, shifted left.
struct CopyColumn {
  std::uint16_t base = 0;
  std::uint8_t bits = 0;
  std::uint8_t shift = 0;
};

struct alignas(8) CopiesHeader {
  std::array<double, 2> corner{};  ///< The cell's lowest corner on the ground.
  double step = 0;                 ///< The unit of the two ground coordinates.
  double lowest = 0;
  double height_step = 0;
  float largest_scale = 0;
  std::uint32_t count = 0;
  std::uint8_t up_axis = 1;
  std::uint8_t has_even_scales = 1;  ///< Only the first column of the scale is used.
  /// The copies come from a file, so each is known by where it stands. The column `number` then
  /// only tells apart those that stand above one another.
  std::uint8_t is_listed = 0;
  std::uint8_t reserved[5] = {};
  std::array<CopyColumn, copy_column::count> columns{};
};

static_assert(sizeof(CopiesHeader) == 104);

/// No number of a copy is larger.
inline constexpr std::uint64_t largest_copy_number = (std::uint64_t{1} << 48U) - 1;

/// The bytes that a column takes.
constexpr std::uint64_t size_of_column(std::uint32_t count, CopyColumn column) {
  return (std::uint64_t{count} * column.bits + 7) / 8;
}

/// Zeros follow the last column, so that any number can be read with one load of eight bytes.
inline constexpr std::size_t copies_padding = 8;

/// A scale is a float with a sign, seven bits of exponent and eight of fraction.
inline constexpr std::uint32_t sign_of_scale = 0x8000;
std::uint32_t pack_scale(double scale);
float unpack_scale(std::uint32_t packed);

/// Fills the four columns of a rotation. Each part is rounded to `bits` bits, which is at most 16.
void pack_rotation(const std::array<double, 4>& parts, unsigned bits, CopyRow& row);

/// A view of packed copies, whose bytes may have any alignment.
class PackedCopies {
 public:
  /// Gives nothing unless the bytes are as many as their header says.
  static std::optional<PackedCopies> open(Bytes bytes);

  /// `bytes` must have been opened before.
  explicit PackedCopies(const std::byte* bytes);

  const CopiesHeader& header() const { return header_; }

  /// Each `index` must be less than the header's count.
  std::uint32_t read(std::size_t column, std::size_t index) const {
    const CopyColumn& form = header_.columns[column];
    const std::uint64_t bit = std::uint64_t{index} * form.bits;
    const auto word = load<std::uint64_t>(starts_[column] + static_cast<std::size_t>(bit / 8));
    const std::uint64_t stored = (word >> (bit % 8)) & ((std::uint64_t{1} << form.bits) - 1);
    return form.base + static_cast<std::uint32_t>(stored << form.shift);
  }

  /// The coordinate by which the copies are sorted, which is x.
  double first_coordinate(std::size_t index) const {
    return header_.corner[0] + header_.step * first_steps(index);
  }

  Position position(std::size_t index) const;
  Quat rotation(std::size_t index) const;
  Vec3 scale(std::size_t index) const;

  /// What a save knows a copy by, among those of its cell.
  std::uint64_t number(std::size_t index) const;

 private:
  std::uint32_t first_steps(std::size_t index) const {
    return read(copy_column::first_high, index) << 8U | read(copy_column::first_low, index);
  }

  CopiesHeader header_;
  std::array<const std::byte*, copy_column::count> starts_{};
};

}  // namespace worldbake::detail
