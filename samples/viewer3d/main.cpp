// Flies over any baked glTF world, and draws it textured, lit and animated as it streams in.
#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <worldbake/worker_thread.hpp>

#include "drawings.hpp"
#include "program.hpp"
#include "viewer3d_world.hpp"
#include "window.hpp"

namespace sample {
namespace {

using worldbake::Mat4;
using worldbake::Position;
using worldbake::Vec3;

Mat4 turn_about(Vec3 axis, float angle) {
  const float sine = std::sin(angle / 2);
  return worldbake::matrix_of(
      {{}, {axis.x * sine, axis.y * sine, axis.z * sine, std::cos(angle / 2)}});
}

/// The inverse of a matrix that only turns.
Mat4 undo_turn(const Mat4& turn) {
  const auto& [x, y, z, origin] = turn;
  return worldbake::matrix_of({x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {});
}

/// There is no far plane.
Mat4 perspective(float y_fov, float z_near) {
  const float zoom = 1 / std::tan(y_fov / 2);
  return {{zoom * Window::height / Window::width, 0, 0, 0},
          {0, zoom, 0, 0},
          {0, 0, -1, -1},
          {0, 0, -2 * z_near, 0}};
}

Position moved(const Position& start, const Mat4& turn, Vec3 step) {
  const Vec3 turned = worldbake::move_point(turn, step);
  return {start.x + turned.x, start.y + turned.y, start.z + turned.z};
}

class Viewer : public Program {
 public:
  Viewer(worldbake::World& world, const Uploads& uploads, std::string level)
      : world_(world),
        uploads_(uploads),
        level_name_(std::move(level)),
        upright_(turn_about({1, 0, 0}, world.up_axis() == worldbake::UpAxis::z ? 1.5707964F : 0)) {
    require(world_.load_level(level_name_));
    // Where things are is in their chunks, so those are loaded by name until one has a mesh.
    const worldbake::Level loaded = require(world_.level(level_name_));
    for (std::size_t chunk = 0; !frame_meshes() && chunk < loaded.chunk_count(); ++chunk) {
      if (world_.hold_chunk(0, loaded.chunk_at(chunk).name())) {
        require(world_.settle());
      }
    }
    world_.set_source(0, focus_);
    require(world_.settle());
  }

  void step(const Keys& keys) override {
    const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
      return (keys.held.contains(more) ? 1.0F : 0) - (keys.held.contains(less) ? 1.0F : 0);
    };
    const Point step = keys.direction() * (distance_ / 60);
    focus_ = moved(focus_, upright_ * turn_about({0, 1, 0}, yaw_),
                   {static_cast<float>(step.x), 0, static_cast<float>(step.y)});
    yaw_ += axis(SDL_SCANCODE_Q, SDL_SCANCODE_E) / 30;
    pitch_ += axis(SDL_SCANCODE_R, SDL_SCANCODE_F) / 60;
    distance_ *= 1 + axis(SDL_SCANCODE_Z, SDL_SCANCODE_X) / 40;
    clip_ += keys.pressed.count(SDL_SCANCODE_SPACE);
    uses_own_camera_ = uses_own_camera_ != keys.pressed.contains(SDL_SCANCODE_C);
    ++frame_;
    world_.set_source(0, focus_);
    world_.update();
  }

  void draw() override {
    Mat4 turn = upright_ * turn_about({0, 1, 0}, yaw_) * turn_about({1, 0, 0}, pitch_);
    Position eye = moved(focus_, turn, {0, 0, distance_});
    Mat4 lens = perspective(0.7F, distance_ / 100);
    Vec3 to_sun = worldbake::move_point(upright_, {0.36F, 0.8F, 0.48F});
    for (const worldbake::Object object : world_.objects()) {
      const auto light = object.component<game::wb_Light>();
      const auto camera = object.component<game::wb_Camera>();
      if (light && light->kind == game::wb_LightKind::directional) {
        to_sun = worldbake::move_point(worldbake::matrix_of({{}, object.rotation()}), {0, 0, 1});
      }
      if (camera && camera->kind == game::wb_CameraKind::perspective && uses_own_camera_) {
        turn = worldbake::matrix_of({{}, object.rotation()});
        eye = object.position();
        lens = perspective(camera->y_fov, camera->z_near);
      }
    }
    const float seconds = static_cast<float>(frame_) / 60;
    renderer_.draw(list_drawings(world_, uploads_, eye, clip_, seconds), lens * undo_turn(turn),
                   to_sun, world_, uploads_);
  }

  std::string describe() const override {
    return level_name_ + "; " + std::to_string(uploads_.meshes.size()) + " meshes, " +
           std::to_string(uploads_.textures.size()) + " textures, OpenGL error " +
           std::to_string(GL(GetError)());
  }

 private:
  /// Steps back until all the meshes that are loaded are in view. False if there are none.
  bool frame_meshes() {
    std::vector<double> sides[3];
    for (const Drawing& drawing : list_drawings(world_, uploads_, {}, 0, 0)) {
      const Mat4 matrix =
          drawing.joints.empty() ? drawing.model : drawing.model * drawing.joints[0];
      for (const Vec3 corner :
           {drawing.mesh->facts.bounds().min, drawing.mesh->facts.bounds().max}) {
        const auto [x, y, z] = worldbake::move_point(matrix, corner);
        sides[0].push_back(x);
        sides[1].push_back(y);
        sides[2].push_back(z);
      }
    }
    if (sides[0].empty()) {
      return false;
    }
    const auto [left, right] = std::ranges::minmax(sides[0]);
    const auto [bottom, top] = std::ranges::minmax(sides[1]);
    const auto [back, front] = std::ranges::minmax(sides[2]);
    focus_ = {(left + right) / 2, (bottom + top) / 2, (back + front) / 2};
    distance_ = static_cast<float>(1.3 * std::hypot(right - left, top - bottom, front - back));
    return true;
  }

  worldbake::World& world_;
  const Uploads& uploads_;
  std::string level_name_;
  Renderer renderer_;
  Mat4 upright_;  ///< This takes the y axis to the world's up.
  Position focus_;
  float distance_ = 10;
  float yaw_ = 0.5F;
  float pitch_ = -0.45F;
  bool uses_own_camera_ = false;
  std::size_t clip_ = 0;
  std::uint32_t frame_ = 0;
};

void run(std::vector<std::string> arguments) {
  const bool is_scripted = std::erase(arguments, "--script") > 0;
  if (arguments.size() > 2 || (!arguments.empty() && arguments[0].starts_with('-'))) {
    throw std::runtime_error("usage: viewer3d [--script] [BAKED [LEVEL]]");
  }
  const std::string folder = arguments.empty() ? "baked" : arguments[0];
  worldbake::FolderFiles files{folder};
  std::vector<std::byte> memory(require(worldbake::required_bytes(files)));
  Window window("worldbake 3D viewer");
  Uploads uploads;
  worldbake::WorkerThread worker;
  auto world = require(worldbake::World::open(
      files, memory, {.jobs = is_scripted ? nullptr : &worker, .observer = &uploads}));
  if (world.level_count() == 0) {
    throw std::runtime_error("the world has no level");
  }

  Viewer viewer(world, uploads,
                std::string(arguments.size() > 1 ? arguments[1] : world.level_name(0)));
  (is_scripted ? play_script : play)(viewer, window);
}

}  // namespace
}  // namespace sample

int main(int count, char** arguments) {
  try {
    sample::run({arguments + 1, arguments + count});
  } catch (const std::exception& failure) {
    std::cerr << "viewer3d: " << failure.what() << '\n';
    return 1;
  }
  return 0;
}
