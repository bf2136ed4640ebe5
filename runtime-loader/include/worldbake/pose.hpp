#pragma once

#include <span>

#include "worldbake/values/resource_formats.hpp"

// The arithmetic of poses. A *pose* is a NodePose for each node of a Skeleton, in memory that the
// game owns.
namespace worldbake {

/// The matrix that scales, then rotates and then translates.
Mat4 matrix_of(const NodePose& pose);

/// The matrix that takes the three axes and the origin to these.
Mat4 matrix_of(Vec3 x, Vec3 y, Vec3 z, Vec3 origin);

/// The transform that applies `second` and then `first`.
Mat4 operator*(const Mat4& first, const Mat4& second);

Vec3 move_point(const Mat4& matrix, Vec3 point);

/// Turns from one rotation toward another at an even pace, the short way round.
Quat slerp(Quat from, Quat to, float share);

/// Moves each node of `pose` a `share`, from 0 to 1, of the way to where `other` has it.
void blend_poses(std::span<NodePose> pose, std::span<const NodePose> other, float share);

}  // namespace worldbake
