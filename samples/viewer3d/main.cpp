// Flies over any baked glTF world or landscape, and draws it lit and animated as it streams in.
#include <exception>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <worldbake/worker_thread.hpp>

#include "camera.hpp"
#include "drawings.hpp"
#include "landscape.hpp"
#include "viewer3d_world.hpp"
#include "window.hpp"

namespace sample {
namespace {

class Viewer : public Program {
 public:
  Viewer(worldbake::World& world, const Uploads& uploads, std::string level)
      : world_(world), uploads_(uploads), level_name_(std::move(level)), camera_(world.up_axis()) {
    require(world_.load_level(level_name_));
    // Where things are is in their chunks, so those are loaded by name until one has some to show.
    const worldbake::Level loaded = require(world_.level(level_name_));
    for (std::size_t chunk = 0; !find_a_start() && chunk < loaded.chunk_count(); ++chunk) {
      if (world_.hold_chunk(0, loaded.chunk_at(chunk).name())) {
        require(world_.settle());
      }
    }
    world_.set_source(0, camera_.focus());
    require(world_.settle());
  }

  void step(const Keys& keys) override {
    camera_.step(keys, require(world_.level(level_name_)));
    clip_ += keys.pressed.count(SDL_SCANCODE_SPACE);
    uses_own_camera_ = uses_own_camera_ != keys.pressed.contains(SDL_SCANCODE_C);
    ++frame_;
    world_.set_source(0, camera_.focus());
    world_.update();
  }

  void draw() override {
    const View view = choose_view();
    std::vector<Drawing> drawings =
        list_drawings(world_, uploads_, view, clip_, static_cast<float>(frame_) / 60);
    add_landscape(require(world_.level(level_name_)), uploads_, view, drawings);
    triangles_ = renderer_.draw(drawings, view, world_, uploads_);
  }

  std::string describe() const override {
    return level_name_ + "; " + std::to_string(uploads_.meshes.size()) + " meshes, " +
           std::to_string(uploads_.textures.size()) + " textures, " + std::to_string(triangles_) +
           " triangles, OpenGL error " + std::to_string(GL(GetError)());
  }

 private:
  /// Stands at the object `start` or on a terrain, or else steps back from the meshes. False if
  /// none of those is loaded.
  bool find_a_start() {
    worldbake::Object start = world_.find(worldbake::id_of(level_name_, "start"));
    for (const worldbake::Object patch : world_.objects("wb.Terrain")) {
      start = start ? start : patch;
    }
    const std::vector<Drawing> drawings = list_drawings(world_, uploads_, {}, 0, 0);
    start ? camera_.stand_at(start.position(), start.rotation()) : camera_.frame(drawings);
    return start || !drawings.empty();
  }

  View choose_view() const {
    View view = camera_.view();
    worldbake::Vec3 to_sun = worldbake::move_point(camera_.upright(), {0.36F, 0.8F, 0.48F});
    for (const worldbake::Object object : world_.objects()) {
      const auto light = object.component<game::wb_Light>();
      const auto camera = object.component<game::wb_Camera>();
      const worldbake::Mat4 turn = worldbake::matrix_of({{}, object.rotation()});
      if (light && light->kind == game::wb_LightKind::directional) {
        to_sun = worldbake::move_point(turn, {0, 0, 1});
      }
      if (camera && camera->kind == game::wb_CameraKind::perspective && uses_own_camera_) {
        view = view_from(object.position(), turn, camera->y_fov, camera->z_near);
      }
    }
    view.up = worldbake::move_point(camera_.upright(), {0, 1, 0});
    view.to_sun = to_sun;
    return view;
  }

  worldbake::World& world_;
  const Uploads& uploads_;
  std::string level_name_;
  Renderer renderer_;
  Camera camera_;
  bool uses_own_camera_ = false;
  std::size_t clip_ = 0;
  std::uint32_t frame_ = 0;
  std::size_t triangles_ = 0;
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
