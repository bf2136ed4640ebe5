#include "game.hpp"

#include <cmath>

namespace sample {
namespace {

using worldbake::Position;
using worldbake::Sphere;
using worldbake::Status;

constexpr const char* save_path = "castaway.save";
constexpr double reach = 26;
constexpr double heel = 34;  // The dog keeps this far behind the player.

bool is_not_the_dog(const worldbake::Entity& thing) {
  return !thing.as<game::Dog>();
}

double distance_between(const worldbake::Entity& one, const worldbake::Entity& other) {
  return std::hypot(one.position().x - other.position().x, one.position().y - other.position().y);
}

}  // namespace

Game::Game(Screen& screen, worldbake::World& world, worldbake::Scene& scene)
    : screen_(screen), world_(world), scene_(scene) {
  require(world_.load_level(level_, overlay_));
  world_.set_source(0, player().position());
  require(world_.settle(overlay_));
  require(dog().keep_loaded());  // So it does not blink out while one level is swapped for another.
}

void Game::step(const Keys& keys) {
  const double speed = keys.held.contains(SDL_SCANCODE_LSHIFT) ? 9 : 3;
  walk({keys.direction().x * speed, 0});  // One axis at a time, so as to slide along walls.
  walk({0, keys.direction().y * speed});
  bring_dog_to_heel();
  if (keys.pressed.contains(SDL_SCANCODE_E)) {
    use(scene_.all<game::Thing>()
            .in_level(scene_.active_level())
            .within(Sphere{player().position(), reach})
            .where([](auto thing) { return thing.spawner().type_name() != "Thing"; })
            .where(is_not_the_dog)
            .first());
  }
  if (keys.pressed.contains(SDL_SCANCODE_Q)) {
    call_dog();
  }
  if (keys.pressed.contains(SDL_SCANCODE_F5) && !arrival_) {
    tell(save(), "Saved.");
  }
  if (keys.pressed.contains(SDL_SCANCODE_F9)) {
    tell(load(), "Loaded.");
  }
  if (keys.pressed.contains(SDL_SCANCODE_F1)) {
    overlay_.is_shown = !overlay_.is_shown;
  }

  // In the tunnel, streaming gets the far side ready.
  world_.set_source(0, arrival_.value_or(player().position()));
  world_.update(overlay_);
  require(scene_.update(1.0 / 60));
  if (++frame_ % 30 == 0 && world_.look_for_new_bake()) {
    take_up_new_bake();
  }
}

bool Game::can_stand_at(const Position& spot) const {
  const std::string here = place();
  const auto level = world_.level(here);
  const auto things = scene_.all<game::Thing>().in_level(here).where(is_not_the_dog);
  // One that an edit has put on top of the player does not trap them.
  const auto obstacle = things.within(Sphere{spot, 4}).first();
  if (!level || (obstacle && obstacle != things.within(Sphere{player().position(), 4}).first())) {
    return false;
  }
  for (const auto ground : level->objects<game::Ground>()) {
    const auto side = static_cast<double>(ground->land.size());
    const double x = std::floor((spot.x - ground.position().x) / ground_scale);
    const double y = std::floor((spot.y - ground.position().y) / ground_scale);
    if (x >= 0 && y >= 0 && x < side && y < side) {
      return (ground->land[static_cast<std::size_t>(y)] >> static_cast<unsigned>(x) & 1U) != 0;
    }
  }
  return false;  // The open sea, or land that has not arrived yet.
}

void Game::walk(Point step) {
  const Position from = player().position();
  const Position to{from.x + step.x, from.y + step.y, 0};
  if ((step.x != 0 || step.y != 0) && can_stand_at(to)) {
    require(player().move_to(to));
  }
}

// The dog was baked on the beach, and stays loaded long after the beach has gone.
void Game::bring_dog_to_heel() {
  const double distance = distance_between(dog(), player());
  if (dog() && distance > heel) {
    const Position from = dog().position();
    const Position to = player().position();
    const double share = heel / distance;
    require(dog().move_to({to.x + (from.x - to.x) * share, to.y + (from.y - to.y) * share, 0}));
  }
}

void Game::call_dog() {
  message_ = dog() && distance_between(dog(), player()) < heel + 1
                 ? "The dog is at your heel in the " + std::string(dog().level_name()) + "."
                 : "The dog does not come.";
}

void Game::use(const worldbake::Entity& thing) {
  if (!thing) {
    message_ = "There is nothing here to use.";
  } else if (const auto sign = thing.as<game::Sign>()) {
    message_ = sign.get(&game::Sign::text).view();
  } else if (const auto chest = thing.as<game::Chest>()) {
    if (chest.get(&game::Chest::is_open)) {
      message_ = "It is empty.";
    } else {
      tell(open(chest), "You find " + std::to_string(chest.get(&game::Chest::gold)) + " gold.");
    }
  } else if (const auto door = thing.as<game::Door>()) {
    tell(enter_tunnel(*door.spawner()), "A tunnel. Walk on, and press E at its end.");
  } else if (thing.as<game::Gate>()) {
    tell(leave_tunnel(), "You come out in the " + level_ + ".");
  }
}

Status Game::open(const worldbake::Live<game::Chest>& chest) {
  const auto gold = player().get(&game::Player::gold) + chest.get(&game::Chest::gold);
  const Status status = chest.set(&game::Chest::is_open, true);
  return status ? player().set(&game::Player::gold, gold) : status;
}

Status Game::enter_tunnel(const game::Door& door) {
  // The door's own level stays until the next update.
  if (const Status status = world_.request_level(door.level.view()); !status) {
    return status;
  }
  level_ = door.level.view();
  arrival_ = Position{door.arrival.x, door.arrival.y, 0};
  world_.set_source(0, *arrival_);
  require(world_.request_level("tunnel"));  // The dog stays loaded only if its level is wanted.
  require(dog().move_to_level("tunnel", {0, 20, 0}));
  require(world_.load_level("tunnel", overlay_));
  return player().move_to({});
}

Status Game::leave_tunnel() {
  if (!arrival_ || !world_.progress().is_done) {
    return Status(worldbake::Code::loading);
  }
  const Position arrival = *arrival_;
  arrival_.reset();
  require(dog().move_to_level(level_, {arrival.x + 20, arrival.y, 0}));
  world_.unload_airlock(overlay_);
  return player().move_to(arrival);
}

Status Game::save() {
  std::vector<std::byte> buffer(scene_.save_size());
  return worldbake::write_save_file(save_path, require(scene_.save(buffer)));
}

Status Game::load() {
  const auto size = worldbake::save_file_size(save_path);
  std::vector<std::byte> buffer(size ? *size : 0);
  const auto file = size ? worldbake::read_save_file(save_path, buffer) : size.status();
  const auto restored = file ? scene_.restore(*file) : file.status();
  if (!restored) {
    return restored.status();
  }
  level_ = restored->level.empty() ? level_ : std::string(restored->level);
  arrival_.reset();
  world_.unload_airlock(overlay_);
  world_.set_source(0, player().position());
  const Status status = world_.load_level(level_, overlay_);
  return status ? world_.settle(overlay_) : status;
}

void Game::take_up_new_bake() {
  std::vector<std::byte> scratch(std::size_t{4} << 20U);
  tell(scene_.reload(scratch, overlay_), "The world was baked again.");
}

void Game::tell(const Status& status, const std::string& success) {
  message_ = status ? success : explain(status);
}

std::string Game::describe() const {
  const Position at = player().position();
  return place() + " " + std::to_string(std::lround(at.x)) + "," +
         std::to_string(std::lround(at.y)) + "; " +
         std::to_string(player().get(&game::Player::gold)) + " gold; " + message_;
}

}  // namespace sample
