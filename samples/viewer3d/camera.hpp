#pragma once

#include <optional>

#include "program.hpp"
#include "renderer.hpp"

namespace sample {

/// There is no far plane.
View view_from(const worldbake::Position& eye, const worldbake::Mat4& turn, float y_fov,
               float z_near);

/// Circles a focus, or, once it has been put on the ground, walks and flies over a terrain.
class Camera {
 public:
  explicit Camera(worldbake::UpAxis up);

  /// Steps back until all the drawings are in view. Their places must be relative to the origin.
  void frame(std::span<const Drawing> drawings);

  /// From now on it keeps its height over the terrain. `facing` must be a turn about the up axis.
  void stand_at(const worldbake::Position& place, const worldbake::Quat& facing);

  void step(const Keys& keys, const worldbake::Level& level);

  /// Where the world is to be loaded.
  const worldbake::Position& focus() const { return focus_; }

  const worldbake::Mat4& upright() const { return upright_; }
  View view() const;

 private:
  bool is_z_up_;
  worldbake::Mat4 upright_;  ///< This takes the y axis to the world's up.
  worldbake::Position focus_;
  bool is_on_ground_ = false;  ///< The eye is then straight above the focus, and not behind it.
  float distance_ = 10;        ///< From the focus to the eye.
  float yaw_ = 0.5F;
  float pitch_ = -0.45F;
};

}  // namespace sample
