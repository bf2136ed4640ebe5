#include <algorithm>
#include <utility>

#include "game.hpp"

namespace sample {
namespace {

constexpr double sprite_scale = 2;

Point flat(const worldbake::Position& position) {
  return {position.x, position.y};
}

worldbake::Id sprite_of(const worldbake::Live<game::Thing>& thing) {
  const auto chest = thing.as<game::Chest>();
  return chest && chest.get(&game::Chest::is_open) ? chest.get(&game::Chest::open_sprite).id
                                                   : thing.get(&game::Thing::sprite).id;
}

}  // namespace

void Game::draw() {
  const Point middle = Screen::size * 0.5 - Point{overlay_.is_shown ? 76.0 : 0.0, 0};
  const Point camera = flat(player().position()) - middle;
  screen_.fill(Screen::whole,
               place() == "island" ? Color{36, 104, 168, 255} : Color{16, 12, 24, 255});
  draw_ground(camera);
  draw_things(camera);

  screen_.fill({{0, 0}, {Screen::size.x, 17}}, {14, 18, 30, 200});
  screen_.text({6, 6}, std::to_string(player().get(&game::Player::gold)) + " gold",
               {255, 215, 94, 255});
  screen_.fill({{0, Screen::size.y - 17}, {Screen::size.x, 17}}, {14, 18, 30, 200});
  screen_.text({6, Screen::size.y - 11}, message_);
  overlay_.draw(screen_, world_, level_);
}

void Game::draw_ground(Point camera) {
  if (const auto level = world_.level(place())) {
    for (const auto ground : level->objects<game::Ground>()) {
      const Rect all = all_of(world_, ground->picture.id);
      screen_.picture(world_, ground->picture.id, all,
                      {flat(ground.position()) - camera, all.size * ground_scale});
    }
  }
}

void Game::draw_things(Point camera) {
  std::vector<std::pair<Point, worldbake::Id>> sprites;
  const std::string here = place();
  scene_.all<game::Thing>().for_each([&](const worldbake::Live<game::Thing>& thing) {
    if (thing.level_name() == here || thing.level_name() == "resident") {
      sprites.emplace_back(flat(thing.position()) - camera, sprite_of(thing));
    }
  });
  std::ranges::stable_sort(sprites, {}, [](const auto& sprite) { return sprite.first.y; });
  for (const auto& [foot, sprite] : sprites) {
    const Rect all = all_of(world_, sprite);
    const Point size = all.size * sprite_scale;
    screen_.picture(world_, sprite, all, {foot - Point{size.x / 2, size.y - 6}, size});
  }
}

}  // namespace sample
