// Walks any baked Tiled or LDtk world, and draws its tiles and objects as they stream in.
#include <cmath>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <vector>

#include <worldbake/worker_thread.hpp>

#include "map_view.hpp"
#include "overlay.hpp"
#include "program.hpp"

namespace sample {
namespace {

class Viewer : public Program {
 public:
  Viewer(Screen& screen, worldbake::World& world, std::string level)
      : screen_(screen), world_(world), level_(std::move(level)) {
    require(world_.load_level(level_, *this));
    require(world_.objects<game::wb_TilePatch>().status());
    jump_to_next_map();
  }

  void operator()(const worldbake::ChunkEvent& event) {
    overlay_(event);
    has_changed_ = true;
  }

  void step(const Keys& keys) override {
    const Point step = keys.direction() * (keys.held.contains(SDL_SCANCODE_LSHIFT) ? 12 : 4);
    walker_ = walker_ + (maps_.empty() ? step : maps_.front().unproject_step(step));
    if (keys.pressed.contains(SDL_SCANCODE_TAB)) {
      jump_to_next_map();
    }
    if (keys.pressed.contains(SDL_SCANCODE_F1)) {
      overlay_.is_shown = !overlay_.is_shown;
    }
    if (keys.pressed.contains(SDL_SCANCODE_F2)) {
      shows_outlines_ = !shows_outlines_;
    }
    ++frame_;
    stream();
  }

  void draw() override {
    const Point middle = Screen::size * 0.5;
    const Point spot = maps_.empty() ? walker_ : maps_.front().project(walker_);
    const Point camera = Point{std::round(spot.x), std::round(spot.y)} - middle;
    screen_.fill(Screen::whole, {24, 26, 34, 255});
    for (const MapView& map : maps_) {
      map.draw(screen_, camera, frame_ * 50 / 3);
      if (shows_outlines_) {
        map.draw_outlines(screen_, camera);
      }
    }
    screen_.fill({middle - Point{3, 3}, {6, 6}}, {0, 0, 0, 255});
    screen_.fill({middle - Point{2, 2}, {4, 4}}, {255, 255, 255, 255});
    screen_.fill({{0, Screen::size.y - 17}, {Screen::size.x, 17}}, {14, 18, 30, 200});
    screen_.text({6, Screen::size.y - 11},
                 "Arrows walk, shift runs, Tab jumps, F1 hides the panel, F2 the outlines.");
    overlay_.draw(screen_, world_, level_);
  }

  std::string describe() const override {
    return level_ + " " + std::to_string(std::lround(walker_.x)) + "," +
           std::to_string(std::lround(walker_.y)) + "; " +
           count_chunks(require(world_.level(level_)));
  }

 private:
  void stream() {
    const bool is_z_up = world_.up_axis() == worldbake::UpAxis::z;
    world_.set_source(0, {walker_.x, is_z_up ? walker_.y : depth_, is_z_up ? depth_ : walker_.y});
    world_.update(*this);
    if (std::exchange(has_changed_, false)) {
      maps_ = MapView::all_in(world_);
    }
  }

  // Where a map lies is in its chunk, so that is loaded by name first.
  void jump_to_next_map() {
    const worldbake::Level level = require(world_.level(level_));
    for (std::size_t tries = 0; tries < level.chunk_count(); ++tries) {
      const worldbake::Chunk chunk = level.chunk_at(next_chunk_++ % level.chunk_count());
      require(world_.hold_chunk(0, chunk.name()));
      require(world_.settle(*this));
      for (const worldbake::Object object : chunk.objects()) {
        if (const auto map = object.component<game::wb_Map>()) {
          walker_ = ground_of(world_, object.position()) + Point{map->size.x, map->size.y} * 0.5;
          depth_ = map->depth;
          stream();
          return;
        }
      }
    }
    throw std::runtime_error("the level '" + level_ + "' has no Tiled map or LDtk level");
  }

  Screen& screen_;
  worldbake::World& world_;
  std::string level_;
  Overlay overlay_;
  std::vector<MapView> maps_;
  Point walker_;      ///< On the ground.
  double depth_ = 0;  ///< In an LDtk world, the height of a source says which depth it is on.
  std::size_t next_chunk_ = 0;
  std::uint32_t frame_ = 0;
  bool has_changed_ = false;
  bool shows_outlines_ = true;
};

void run(std::vector<std::string> arguments) {
  const bool is_scripted = std::erase(arguments, "--script") > 0;
  if (arguments.size() > 2 || (!arguments.empty() && arguments[0].starts_with('-'))) {
    throw std::runtime_error("usage: viewer [--script] [BAKED [LEVEL]]");
  }
  const std::string folder = arguments.empty() ? "baked" : arguments[0];
  worldbake::FolderFiles files{folder};
  std::vector<std::byte> memory(require(worldbake::required_bytes(files)));
  Screen screen("worldbake viewer", is_scripted ? 1 : 2);
  worldbake::WorkerThread worker;
  auto world = require(worldbake::World::open(
      files, memory, {.jobs = is_scripted ? nullptr : &worker, .observer = &screen.textures()}));
  if (world.level_count() == 0) {
    throw std::runtime_error("the world has no level");
  }

  Viewer viewer(screen, world,
                std::string(arguments.size() > 1 ? arguments[1] : world.level_name(0)));
  (is_scripted ? play_script : play)(viewer, screen);
}

}  // namespace
}  // namespace sample

int main(int count, char** arguments) {
  try {
    sample::run({arguments + 1, arguments + count});
  } catch (const std::exception& failure) {
    std::cerr << "viewer: " << failure.what() << '\n';
    return 1;
  }
  return 0;
}
