#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <worldbake/scene.hpp>

#include "castaway_world.hpp"
#include "overlay.hpp"
#include "program.hpp"

namespace sample {

/// The rules are in game.cpp, and the drawing in drawing.cpp. Whatever a save has to hold is in the
/// scene. The game keeps no view or handle between frames, so a load or a new bake spoils nothing.
class Game : public Program {
 public:
  Game(Screen& screen, worldbake::World& world, worldbake::Scene& scene);

  void step(const Keys& keys) override;
  void draw() override;
  std::string describe() const override;

 private:
  static constexpr double ground_scale = 4;  ///< The side of a Ground's pixel.

  worldbake::Live<game::Player> player() const { return scene_.find("player").as<game::Player>(); }
  worldbake::Entity dog() const { return scene_.find("island:dog"); }

  /// The level that the player stands in.
  std::string place() const { return arrival_ ? "tunnel" : level_; }

  bool can_stand_at(const worldbake::Position& spot) const;
  void walk(Point step);
  void bring_dog_to_heel();
  void call_dog();
  void use(const worldbake::Entity& thing);
  worldbake::Status open(const worldbake::Live<game::Chest>& chest);
  worldbake::Status enter_tunnel(const game::Door& door);
  worldbake::Status leave_tunnel();
  worldbake::Status save();
  worldbake::Status load();
  void take_up_new_bake();
  void tell(const worldbake::Status& status, const std::string& success);

  void draw_ground(Point camera);
  void draw_things(Point camera);

  Screen& screen_;
  worldbake::World& world_;
  worldbake::Scene& scene_;
  Overlay overlay_;
  std::string level_ = "island";
  std::optional<worldbake::Position> arrival_;  ///< In the tunnel: where it leads to, in `level_`.
  std::string message_ = "Arrows walk, shift runs, E uses, Q calls the dog, F5 saves, F9 loads.";
  unsigned frame_ = 0;
};

}  // namespace sample
