#include "baker/landscape/instances/copy_packer.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace worldbake::baker {
namespace {

namespace column = detail::copy_column;
using detail::CopyRow;

constexpr std::uint32_t largest_u16 = 65'535;

std::uint32_t ground_key(const CopyRow& row) {
  return row[column::first_high] << 24U | row[column::first_low] << 16U | row[column::second];
}

/// The narrowest form that holds all the numbers of a column.
detail::CopyColumn form_for(const std::vector<CopyRow>& rows, std::size_t index) {
  std::uint32_t base = largest_u16;
  for (const CopyRow& row : rows) {
    base = std::min(base, row[index]);
  }
  std::uint32_t used = 0;
  for (const CopyRow& row : rows) {
    used |= row[index] - base;
  }
  const int shift = used != 0 ? std::countr_zero(used) : 0;
  return {static_cast<std::uint16_t>(base),
          static_cast<std::uint8_t>(std::bit_width(used >> shift)),
          static_cast<std::uint8_t>(shift)};
}

void append_column(const std::vector<CopyRow>& rows, std::size_t index, detail::CopyColumn form,
                   std::string& bytes) {
  std::uint64_t pending = 0;
  unsigned pending_bits = 0;
  for (const CopyRow& row : rows) {
    pending |= std::uint64_t{(row[index] - form.base) >> form.shift} << pending_bits;
    for (pending_bits += form.bits; pending_bits >= 8; pending_bits -= 8, pending >>= 8U) {
      bytes.push_back(static_cast<char>(pending));
    }
  }
  bytes.append(pending_bits != 0 ? 1 : 0, static_cast<char>(pending));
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
  std::ranges::sort(rows_, {}, [](const CopyRow& row) {
    return std::uint64_t{ground_key(row)} << 32U | row[column::number];
  });
  header_.count = static_cast<std::uint32_t>(rows_.size());
  header_.largest_scale = 0;
  bool has_even_scales = true;
  for (const CopyRow& row : rows_) {
    for (const std::uint32_t scale : std::span(row).subspan(column::scale, 3)) {
      header_.largest_scale =
          std::max(header_.largest_scale, std::abs(detail::unpack_scale(scale)));
      has_even_scales = has_even_scales && scale == row[column::scale];
    }
  }
  header_.has_even_scales = has_even_scales ? 1 : 0;
  std::string columns;
  for (std::size_t index = 0; index < column::count; ++index) {
    const bool is_implied = has_even_scales && index > column::scale && index < column::number;
    header_.columns[index] = is_implied ? detail::CopyColumn() : form_for(rows_, index);
    if (header_.columns[index].bits != 0) {
      append_column(rows_, index, header_.columns[index], columns);
    }
  }
  columns.append(detail::copies_padding, '\0');
  return std::string(detail::text_of(std::as_bytes(std::span(&header_, 1)))) + columns;
}

}  // namespace worldbake::baker
