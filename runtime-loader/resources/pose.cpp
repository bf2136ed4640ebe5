#include "worldbake/pose.hpp"

#include <algorithm>
#include <cmath>

#include "formats/exact_math.hpp"

namespace worldbake {
namespace {

Vec4 times(const Mat4& matrix, Vec4 by) {
  const auto row = [&](float Vec4::*part) {
    return matrix.x.*part * by.x + matrix.y.*part * by.y + matrix.z.*part * by.z +
           matrix.origin.*part * by.w;
  };
  return {row(&Vec4::x), row(&Vec4::y), row(&Vec4::z), row(&Vec4::w)};
}

Vec3 mix(Vec3 from, Vec3 to, float share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
          from.z + (to.z - from.z) * share};
}

}  // namespace

Mat4 matrix_of(const NodePose& pose) {
  const auto [x, y, z, w] = pose.rotation;
  const auto scaled = [](Vec3 axis, float by) {
    return Vec3{axis.x * by, axis.y * by, axis.z * by};
  };
  return matrix_of(
      scaled({1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)}, pose.scale.x),
      scaled({2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)}, pose.scale.y),
      scaled({2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}, pose.scale.z),
      pose.translation);
}

Mat4 matrix_of(Vec3 x, Vec3 y, Vec3 z, Vec3 origin) {
  return {{x.x, x.y, x.z, 0},
          {y.x, y.y, y.z, 0},
          {z.x, z.y, z.z, 0},
          {origin.x, origin.y, origin.z, 1}};
}

Mat4 operator*(const Mat4& first, const Mat4& second) {
  return {times(first, second.x), times(first, second.y), times(first, second.z),
          times(first, second.origin)};
}

Vec3 move_point(const Mat4& matrix, Vec3 point) {
  const Vec4 moved = times(matrix, {point.x, point.y, point.z, 1});
  return {moved.x, moved.y, moved.z};
}

Quat slerp(Quat from, Quat to, float share) {
  // Between rotations that are this near, the sines would lose more than a straight line does.
  constexpr float nearly_one = 0.9995F;
  const float cosine = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
  float of_first = 1 - share;
  float of_second = share;
  if (std::abs(cosine) < nearly_one) {
    const float angle = std::acos(std::abs(cosine));
    of_first = std::sin(angle * of_first);
    of_second = std::sin(angle * of_second);
  }
  of_second = cosine < 0 ? -of_second : of_second;
  const auto part = [&](float Quat::*each) { return from.*each * of_first + to.*each * of_second; };
  const Quat sum{part(&Quat::x), part(&Quat::y), part(&Quat::z), part(&Quat::w)};
  const float length = std::sqrt(sum.x * sum.x + sum.y * sum.y + sum.z * sum.z + sum.w * sum.w);
  return length > 0 ? Quat{sum.x / length, sum.y / length, sum.z / length, sum.w / length} : Quat();
}

void blend_poses(std::span<NodePose> pose, std::span<const NodePose> other, float share) {
  for (std::size_t node = 0; node < std::min(pose.size(), other.size()); ++node) {
    pose[node] = {mix(pose[node].translation, other[node].translation, share),
                  slerp(pose[node].rotation, other[node].rotation, share),
                  mix(pose[node].scale, other[node].scale, share)};
  }
}

}  // namespace worldbake
