#include "camera.hpp"

#include <algorithm>
#include <cmath>

#include "window.hpp"

namespace sample {
namespace {

using worldbake::Mat4;
using worldbake::Position;
using worldbake::Vec3;

constexpr float eye_height = 1.8F;
constexpr float running_speed = 8;

Mat4 turn_about(Vec3 axis, float angle) {
  const float sine = std::sin(angle / 2);
  return worldbake::matrix_of(
      {{}, {axis.x * sine, axis.y * sine, axis.z * sine, std::cos(angle / 2)}});
}

Position moved(const Position& start, const Mat4& turn, Vec3 step) {
  const Vec3 turned = worldbake::move_point(turn, step);
  return {start.x + turned.x, start.y + turned.y, start.z + turned.z};
}

}  // namespace

View view_from(const Position& eye, const Mat4& turn, float y_fov, float z_near) {
  const float zoom = 1 / std::tan(y_fov / 2);
  const Mat4 lens{{zoom * Window::height / Window::width, 0, 0, 0},
                  {0, zoom, 0, 0},
                  {0, 0, -1, -1},
                  {0, 0, -2 * z_near, 0}};
  const auto& [x, y, z, origin] = turn;
  const Mat4 undo_turn =
      worldbake::matrix_of({x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {});
  return {eye, lens * undo_turn, y_fov / Window::height};
}

Camera::Camera(worldbake::UpAxis up)
    : is_z_up_(up == worldbake::UpAxis::z),
      upright_(turn_about({1, 0, 0}, is_z_up_ ? 1.5707964F : 0)) {}

void Camera::frame(std::span<const Drawing> drawings) {
  std::vector<double> sides[3];
  for (const Drawing& drawing : drawings) {
    const Mat4 matrix = drawing.joints.empty() ? drawing.model : drawing.model * drawing.joints[0];
    for (const Vec3 corner : {drawing.mesh->facts.bounds().min, drawing.mesh->facts.bounds().max}) {
      const auto [x, y, z] = worldbake::move_point(matrix, corner);
      sides[0].push_back(x);
      sides[1].push_back(y);
      sides[2].push_back(z);
    }
  }
  if (!drawings.empty()) {
    const auto [left, right] = std::ranges::minmax(sides[0]);
    const auto [bottom, top] = std::ranges::minmax(sides[1]);
    const auto [back, front] = std::ranges::minmax(sides[2]);
    focus_ = {(left + right) / 2, (bottom + top) / 2, (back + front) / 2};
    distance_ = static_cast<float>(1.3 * std::hypot(right - left, top - bottom, front - back));
  }
}

void Camera::stand_at(const Position& place, const worldbake::Quat& facing) {
  is_on_ground_ = true;
  focus_ = place;
  distance_ = eye_height;
  yaw_ = 2 * std::atan2(is_z_up_ ? facing.z : facing.y, facing.w);
  pitch_ = -0.06F;
}

void Camera::step(const Keys& keys, const worldbake::Level& level) {
  const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
    return (keys.held.contains(more) ? 1.0F : 0) - (keys.held.contains(less) ? 1.0F : 0);
  };
  const Point step =
      keys.direction() * (std::max(distance_, is_on_ground_ ? running_speed : 0) / 60);
  focus_ = moved(focus_, upright_ * turn_about({0, 1, 0}, yaw_),
                 {static_cast<float>(step.x), 0, static_cast<float>(step.y)});
  yaw_ += axis(SDL_SCANCODE_Q, SDL_SCANCODE_E) / 30;
  pitch_ += axis(SDL_SCANCODE_R, SDL_SCANCODE_F) / 60;
  distance_ *= 1 + axis(SDL_SCANCODE_Z, SDL_SCANCODE_X) / 40;
  if (is_on_ground_) {
    distance_ = std::max(distance_, eye_height);
    const worldbake::Result<worldbake::Ground> ground = worldbake::ground_at(level, focus_);
    focus_ = ground ? ground->position : focus_;
  }
}

View Camera::view() const {
  const Mat4 turn = upright_ * turn_about({0, 1, 0}, yaw_) * turn_about({1, 0, 0}, pitch_);
  if (!is_on_ground_) {
    return view_from(moved(focus_, turn, {0, 0, distance_}), turn, 0.7F, distance_ / 100);
  }
  View view = view_from(moved(focus_, upright_, {0, distance_, 0}), turn, 0.8F, distance_ / 4);
  view.haze = 1.0F / 12'000;
  return view;
}

}  // namespace sample
