#include "baker/landscape/instances/copy_packer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace worldbake::baker {
namespace {

namespace column = detail::copy_column;
using detail::CopyRow;

constexpr std::uint32_t largest_u16 = 65'535;

std::uint32_t ground_key(const CopyRow& row) {
  return row[column::first_high] << 24U | row[column::first_low] << 16U | row[column::second];
}

/// The indices of the rows by their places on the ground, with ties left in order. A radix sort
/// takes a fifth of the time of `std::sort` here, which was the slowest part of scattering.
std::vector<std::uint32_t> order_on_ground(const std::vector<CopyRow>& rows) {
  std::vector<std::uint32_t> order(rows.size());
  std::iota(order.begin(), order.end(), 0U);
  std::vector<std::uint32_t> next(rows.size());
  for (unsigned shift = 0; shift < 32; shift += 8) {
    const auto digit_of = [&](const CopyRow& row) { return (ground_key(row) >> shift) % 256; };
    std::array<std::uint32_t, 256> starts{};
    for (const CopyRow& row : rows) {
      ++starts[digit_of(row)];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const std::uint32_t index : order) {
      next[starts[digit_of(rows[index])]++] = index;
    }
    order.swap(next);
  }
  return order;
}

/// For each column, the narrowest form that holds all its numbers.
std::array<detail::CopyColumn, column::count> forms_for(const std::vector<CopyRow>& rows) {
  CopyRow bases;
  bases.fill(largest_u16);
  for (const CopyRow& row : rows) {
    for (std::size_t index = 0; index < column::count; ++index) {
      bases[index] = std::min(bases[index], row[index]);
    }
  }
  CopyRow used{};
  for (const CopyRow& row : rows) {
    for (std::size_t index = 0; index < column::count; ++index) {
      used[index] |= row[index] - bases[index];
    }
  }
  std::array<detail::CopyColumn, column::count> forms;
  for (std::size_t index = 0; index < column::count; ++index) {
    const int shift = used[index] != 0 ? std::countr_zero(used[index]) : 0;
    forms[index] = {static_cast<std::uint16_t>(bases[index]),
                    static_cast<std::uint8_t>(std::bit_width(used[index] >> shift)),
                    static_cast<std::uint8_t>(shift)};
  }
  return forms;
}

/// This writes zeros past the column's end, for as many bytes as the padding has.
void write_column(const std::vector<CopyRow>& rows, std::span<const std::uint32_t> order,
                  std::size_t index, detail::CopyColumn form, std::byte* target) {
  std::uint64_t pending = 0;
  unsigned pending_bits = 0;
  for (const std::uint32_t row : order) {
    pending |= std::uint64_t{(rows[row][index] - form.base) >> form.shift} << pending_bits;
    pending_bits += form.bits;
    detail::store(target, pending);
    target += pending_bits / 8;
    pending >>= pending_bits / 8 * 8;
    pending_bits %= 8;
  }
}

}  // namespace

void CopyPacker::fit_heights(double least, double most, double finest_step) {
  header_.height_step = finest_step;
  while (most - least > header_.height_step * (largest_u16 - 1)) {
    header_.height_step *= 2;
  }
  // Copies that are all at one height keep it exactly.
  header_.lowest =
      (least == most ? least : std::floor(least / header_.height_step) * header_.height_step) + 0.0;
}

void CopyPacker::add(const std::array<std::uint32_t, 2>& steps, double height,
                     const Rotation& rotation, unsigned rotation_bits, const Vector& scale,
                     std::uint32_t number) {
  CopyRow& row = rows_.emplace_back();
  row[column::first_high] = steps[0] >> 8U;
  row[column::first_low] = steps[0] & 0xFFU;
  row[column::second] = steps[1];
  row[column::height] = static_cast<std::uint32_t>(
      std::clamp((height - header_.lowest) / header_.height_step + 0.5, 0.0, double{largest_u16}));
  detail::pack_rotation({rotation.x, rotation.y, rotation.z, rotation.w}, rotation_bits, row);
  std::ranges::transform(scale, &row[column::scale], detail::pack_scale);
  row[column::number] = number;
}

void CopyPacker::add(const detail::PackedCopies& from, std::size_t index) {
  CopyRow& row = rows_.emplace_back();
  for (std::size_t each = 0; each < row.size(); ++each) {
    const bool is_implied =
        from.header().has_even_scales != 0 && each > column::scale && each < column::number;
    row[each] = from.read(is_implied ? std::size_t{column::scale} : each, index);
  }
}

std::size_t CopyPacker::number_by_height() {
  std::ranges::sort(rows_);
  std::size_t most = 1;
  for (std::size_t index = 1; index < rows_.size(); ++index) {
    if (ground_key(rows_[index]) == ground_key(rows_[index - 1])) {
      rows_[index][column::number] = rows_[index - 1][column::number] + 1;
      most = std::max<std::size_t>(most, rows_[index][column::number] + 1);
    }
  }
  return most;
}

std::string CopyPacker::pack() {
  if (rows_.empty()) {
    return {};
  }
  header_.count = static_cast<std::uint32_t>(rows_.size());
  header_.columns = forms_for(rows_);
  measure_scales();
  std::uint64_t size = sizeof(header_) + detail::copies_padding;
  for (const detail::CopyColumn form : header_.columns) {
    size += detail::size_of_column(header_.count, form);
  }
  std::string bytes(size, '\0');
  auto* next = reinterpret_cast<std::byte*>(bytes.data());
  detail::store(next, header_);
  next += sizeof(header_);
  const std::vector<std::uint32_t> order = order_on_ground(rows_);
  for (std::size_t index = 0; index < column::count; ++index) {
    if (const detail::CopyColumn form = header_.columns[index]; form.bits != 0) {
      write_column(rows_, order, index, form, next);
      next += detail::size_of_column(header_.count, form);
    }
  }
  return bytes;
}

void CopyPacker::measure_scales() {
  std::uint32_t largest = 0;
  bool are_even = true;
  for (const CopyRow& row : rows_) {
    for (const std::uint32_t scale : std::span(row).subspan<column::scale, 3>()) {
      largest = std::max(largest, scale % detail::sign_of_scale);
      are_even &= scale == row[column::scale];
    }
  }
  header_.largest_scale = detail::unpack_scale(largest);
  header_.has_even_scales = are_even ? 1 : 0;
  if (are_even) {
    header_.columns[column::scale + 1] = header_.columns[column::scale + 2] = {};
  }
}

}  // namespace worldbake::baker
