#include "formats/landscape/packed_copies.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/exact_math.hpp"

namespace worldbake::detail {
namespace {

/// A rotation's smaller parts lie within this of zero, which is stored as `middle_of_part`.
constexpr double largest_small_part = 0.70710678118654752;
constexpr double middle_of_part = 32'768;

constexpr unsigned dropped_fraction_bits = 15;
constexpr std::uint32_t least_exponent = 64U << 8U;

}  // namespace

float unpack_scale(std::uint32_t packed) {
  const std::uint32_t size = packed % sign_of_scale;
  const float scale =
      size != 0 ? std::bit_cast<float>((size + least_exponent) << dropped_fraction_bits) : 0;
  return (packed & sign_of_scale) != 0 ? -scale : scale;
}

std::uint32_t pack_scale(double scale) {
  const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(std::abs(scale)));
  const std::uint32_t rounded = ((bits >> (dropped_fraction_bits - 1)) + 1) / 2;
  const std::uint32_t size =
      std::clamp(rounded, least_exponent, least_exponent + sign_of_scale - 1) - least_exponent;
  return size | (scale < 0 ? sign_of_scale : 0);
}

// The parts follow in the order of their indices XOR that of the largest. For turns about one axis,
// the one that is not zero is then always in the same column, and the other two columns are empty.
void pack_rotation(const std::array<double, 4>& parts, unsigned bits, CopyRow& row) {
  std::uint32_t largest = 3;
  for (std::uint32_t part = 0; part < 3; ++part) {
    largest = std::abs(parts[part]) > std::abs(parts[largest]) ? part : largest;
  }
  const double middle = 1U << (bits - 1);
  const double stretch = std::copysign(middle / largest_small_part, parts[largest]);
  row[copy_column::largest_part] = largest;
  for (std::uint32_t other = 1; other < 4; ++other) {
    // The sum is never negative, so cutting its fraction off rounds to the nearest step.
    const auto steps = static_cast<std::uint32_t>(middle + 0.5 + parts[largest ^ other] * stretch);
    row[copy_column::largest_part + other] = steps << (16 - bits);
  }
}

std::optional<PackedCopies> PackedCopies::open(Bytes bytes) {
  if (bytes.size() < sizeof(CopiesHeader)) {
    return std::nullopt;
  }
  const auto header = load<CopiesHeader>(bytes.data());
  std::uint64_t size = sizeof(header) + copies_padding;
  unsigned row_bits = 0;
  for (const CopyColumn column : header.columns) {
    if (column.bits + column.shift > 32) {
      return std::nullopt;
    }
    size += size_of_column(header.count, column);
    row_bits += column.bits;
  }
  // No two copies have one number, so a few bytes cannot claim to be billions of them.
  const bool can_differ = row_bits >= 32 || header.count <= 1U << row_bits;
  const bool has_finite_places = is_finite(header.corner[0] + header.corner[1] + header.step +
                                           header.lowest + header.height_step);
  return size == bytes.size() && can_differ && has_finite_places
             ? std::optional(PackedCopies(bytes.data()))
             : std::nullopt;
}

PackedCopies::PackedCopies(const std::byte* bytes) : header_(load<CopiesHeader>(bytes)) {
  const std::byte* next = bytes + sizeof(header_);
  for (std::size_t column = 0; column < starts_.size(); ++column) {
    starts_[column] = next;
    next += static_cast<std::size_t>(size_of_column(header_.count, header_.columns[column]));
  }
}

Position PackedCopies::position(std::size_t index) const {
  const double second = header_.corner[1] + header_.step * read(copy_column::second, index);
  const double height = header_.lowest + header_.height_step * read(copy_column::height, index);
  return header_.up_axis == 2 ? Position{first_coordinate(index), second, height}
                              : Position{first_coordinate(index), height, second};
}

Quat PackedCopies::rotation(std::size_t index) const {
  const std::uint32_t largest = read(copy_column::largest_part, index) % 4;
  std::array<float, 4> parts{};
  double rest = 1;
  for (std::uint32_t other = 1; other < 4; ++other) {
    const double part = (read(copy_column::largest_part + other, index) - middle_of_part) *
                        (largest_small_part / middle_of_part);
    parts[largest ^ other] = static_cast<float>(part);
    rest -= part * part;
  }
  parts[largest] = static_cast<float>(std::sqrt(std::max(rest, 0.0)));
  return {parts[0], parts[1], parts[2], parts[3]};
}

Vec3 PackedCopies::scale(std::size_t index) const {
  const auto along = [&](std::size_t axis) {
    return unpack_scale(read(copy_column::scale + axis, index));
  };
  const float first = along(0);
  return header_.has_even_scales != 0 ? Vec3{first, first, first} : Vec3{first, along(1), along(2)};
}

std::uint64_t PackedCopies::number(std::size_t index) const {
  const std::uint64_t own = read(copy_column::number, index);
  if (header_.is_listed == 0) {
    return own;
  }
  const std::uint64_t ground =
      std::uint64_t{first_steps(index)} << 16U | read(copy_column::second, index);
  return (ground << 16U | own) & largest_copy_number;
}

}  // namespace worldbake::detail
