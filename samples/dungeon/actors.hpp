// The game's own classes. The scene makes one for each object of their types.
#pragma once

#include <algorithm>
#include <iostream>

#include <worldbake/scene.hpp>

#include "dungeon_world.hpp"

/// A Ghost has no class of its own, so it gets this one too.
class Monster {
 public:
  explicit Monster(const worldbake::Live<game::Monster>& self) : self_(self) {}

  std::string_view name() const { return self_.get(&game::Monster::name); }
  int hp() const { return *self_.try_get(&game::Health::hp); }

  void wound(int damage) const {
    if (self_.set(&game::Health::hp, std::max(0, hp() - damage))) {
      std::cout << "The " << name() << " is hit, and has " << hp() << " hp.\n";
    }
  }

  void update(const worldbake::Tick& /*tick*/) const {
    if (hp() == 0 && self_.destroy()) {  // It goes when the pass ends, so its name is still there.
      std::cout << "The " << name() << " dies.\n";
    }
  }

 private:
  worldbake::Live<game::Monster> self_;
};

/// It flies east until it hits something.
class Arrow {
 public:
  explicit Arrow(const worldbake::Live<game::Arrow>& self) : self_(self) {}

  void update(const worldbake::Tick& tick) const {
    const worldbake::Position at = self_.position();
    const double step = self_.get(&game::Arrow::speed) * tick.seconds;
    const worldbake::Ptr<Monster> victim =
        tick.scene.all<game::Monster>().along({at, {1, 0, 0}, step}).first();
    if (victim) {
      victim->wound(self_.get(&game::Arrow::damage));
    }
    // Neither can fail for an object that was spawned.
    static_cast<void>(victim ? self_.destroy() : self_.move_to({at.x + step, at.y, at.z}));
  }

 private:
  worldbake::Live<game::Arrow> self_;
};

struct Torch {
  explicit Torch(const worldbake::Entity& /*self*/) { std::cout << "A torch is lit.\n"; }
  ~Torch() { std::cout << "A torch goes out.\n"; }
};

/// It owns a torch, which lasts just as long as it does.
class Shrine {
 public:
  explicit Shrine(const worldbake::Entity& self) {
    if (const auto torch = self.scene().spawn("torch", {self.position()})) {
      torch_ = worldbake::Shared<Torch>(*torch);
    }
  }

 private:
  worldbake::Shared<Torch> torch_;
};
