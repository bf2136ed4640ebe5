#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/support/in_process.hpp"
#include "tests/support/test_scene.hpp"
#include "worldbake/overlays.hpp"

namespace worldbake::test {

using Words = std::vector<std::string>;

/// A folder in which a base and its overlays are baked. The sources of NAME are in `NAME/`, and
/// its bake in `NAME.out/`.
class Workbench {
 public:
  std::string baked(const std::string& name) const {
    return (folder.path() / (name + ".out")).string();
  }

  Outcome try_bake(const std::string& name, std::string_view yaml, const Words& flags) const;

  /// These throw if the bake fails. An overlay is for the bake `base`.
  void bake_base(std::string_view yaml, const std::string& name = "base") const;
  void bake_overlay(const std::string& name, std::string_view yaml) const;

  /// What the bake of an overlay says, which must fail and write nothing.
  std::string errors_of_overlay(std::string_view yaml) const;

  /// Runs a command on a bake with overlays.
  Outcome run(const std::string& command, const std::string& base, const Words& overlays,
              const Words& flags = {}) const;

  /// The objects of a dump, by id, or by their own text if they have none.
  nlohmann::json objects(const std::string& base, const Words& overlays = {}) const;

  ScratchFolder folder;
};

/// A game with a base and overlays open, in buffers of exactly the required sizes.
class ModdedGame {
 public:
  /// Any failure is thrown.
  ModdedGame(const Workbench& bench, const std::string& base, const Words& overlays,
             const OpenOptions& options = {});

  World& world() { return *world_; }
  Scene& scene() { return *scene_; }

  void go_to(const Position& position);
  SaveBytes save();

 private:
  std::deque<FolderFiles> folders_;
  std::vector<std::byte> merge_memory_;
  OverlayFiles files_;
  std::vector<std::byte> buffer_;
  std::optional<World> world_;
  std::vector<std::byte> objects_;
  std::optional<Scene> scene_;
};

}  // namespace worldbake::test
