#include "baker/landscape/terrain/patch_triangles.hpp"

#include <algorithm>
#include <cmath>

namespace worldbake::baker {
namespace {

/// Where the blocks start and end along one side.
std::vector<std::uint32_t> cuts_along(const Stretch& side, std::uint32_t stride) {
  const std::uint64_t squares = side.count - 1;
  const std::uint64_t blocks = squares / stride;
  std::vector<std::uint32_t> cuts;
  for (std::uint64_t block = 0; block <= blocks; ++block) {
    cuts.push_back(static_cast<std::uint32_t>(block * squares / blocks));
  }
  return cuts;
}

/// `is_edge` says of each side, from the first corner on, whether it lies on the patch's edge.
void add_fan(const std::array<GridPoint, 4>& corners, const std::array<bool, 4>& is_edge,
             std::vector<GridTriangle>& triangles) {
  const GridPoint centre{(corners[0][0] + corners[2][0]) / 2, (corners[0][1] + corners[2][1]) / 2};
  for (std::size_t side = 0; side < 4; ++side) {
    const GridPoint end = corners[(side + 1) % 4];
    for (GridPoint from = corners[side]; from != end;) {
      GridPoint to = from;
      side < 2 ? ++to[side % 2] : --to[side % 2];
      to = is_edge[side] ? to : end;
      triangles.push_back({centre, std::exchange(from, to), to});
    }
  }
}

/// The columns between which a triangle covers a row.
Interval columns_covered(const GridTriangle& triangle, double row) {
  Interval covered{std::numeric_limits<double>::max(), 0};
  for (std::size_t corner = 0; corner < 3; ++corner) {
    const GroundPoint from{double(triangle[corner][0]), double(triangle[corner][1])};
    const GroundPoint to{double(triangle[(corner + 1) % 3][0]),
                         double(triangle[(corner + 1) % 3][1])};
    if (from[1] != to[1] && (row - from[1]) * (row - to[1]) <= 0) {
      const double column = from[0] + (to[0] - from[0]) * (row - from[1]) / (to[1] - from[1]);
      covered = {std::min(covered[0], column), std::max(covered[1], column)};
    }
  }
  return covered;
}

/// In the units of samples.
double error_of_triangle(const Patch& patch, const GridTriangle& triangle) {
  const GridPoint& first = triangle[0];
  const auto from_first = [&](std::uint32_t column, std::uint32_t row) {
    return Vector{double(column) - first[0], double(row) - first[1],
                  patch.sample_at(column, row) - patch.sample_at(first[0], first[1])};
  };
  const Vector normal =
      cross(from_first(triangle[1][0], triangle[1][1]), from_first(triangle[2][0], triangle[2][1]));
  const auto [top, bottom] = std::minmax({first[1], triangle[1][1], triangle[2][1]});
  double largest = 0;
  for (std::uint32_t row = top; row <= bottom; ++row) {
    const auto [left, right] = columns_covered(triangle, row);
    for (auto column = static_cast<std::uint32_t>(std::ceil(left)); column <= right; ++column) {
      largest = std::max(largest, std::abs(dot(normal, from_first(column, row))));
    }
  }
  return largest / normal[2];
}

}  // namespace

bool has_stride(const Patch& patch, std::uint32_t stride) {
  return stride < std::min(patch.along[0].count, patch.along[1].count);
}

std::vector<GridTriangle> triangles_of(const Patch& patch, std::uint32_t stride) {
  const std::vector<std::uint32_t> columns = cuts_along(patch.along[0], stride);
  const std::vector<std::uint32_t> rows = cuts_along(patch.along[1], stride);
  std::vector<GridTriangle> triangles;
  triangles.reserve(2 * columns.size() * rows.size());
  for (std::size_t row = 1; row < rows.size(); ++row) {
    for (std::size_t column = 1; column < columns.size(); ++column) {
      const std::array<GridPoint, 4> corners{{{columns[column - 1], rows[row - 1]},
                                              {columns[column], rows[row - 1]},
                                              {columns[column], rows[row]},
                                              {columns[column - 1], rows[row]}}};
      const std::array is_edge{row == 1, column + 1 == columns.size(), row + 1 == rows.size(),
                               column == 1};
      if (stride > 1 && std::ranges::count(is_edge, true) != 0) {
        add_fan(corners, is_edge, triangles);
      } else {
        triangles.push_back({corners[0], corners[1], corners[2]});
        triangles.push_back({corners[0], corners[2], corners[3]});
      }
    }
  }
  return triangles;
}

double error_of(const Patch& patch, const std::vector<GridTriangle>& triangles) {
  double largest = 0;
  for (const GridTriangle& triangle : triangles) {
    largest = std::max(largest, error_of_triangle(patch, triangle));
  }
  return largest * std::abs(patch.terrain->field->height_step);
}

}  // namespace worldbake::baker
