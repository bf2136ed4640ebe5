#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_world.hpp"
#include "worldbake/scene.hpp"

namespace worldbake::test {

using SaveBytes = std::vector<std::byte>;

/// A baked world with a scene on it, each in buffers of exactly the required sizes. Any failure to
/// get that far is thrown.
class TestScene {
 public:
  /// Loads the level `main`.
  explicit TestScene(std::string_view source, const SceneOptions& options = {},
                     const OpenOptions& world_options = {}, const FileContents& other_files = {});

  /// Closes the scene, bakes another source, and starts afresh on that.
  void rebake(std::string_view source, const SceneOptions& options = {});

  TestWorld& sources() { return sources_; }
  World& world() { return *world_; }
  Scene& operator*() { return *scene_; }
  Scene* operator->() { return &*scene_; }

  /// Puts the one source there, and waits for the chunks.
  void go_to(const Position& position);

  SaveBytes save(const SaveOptions& options = {});

  /// Gives what was lost.
  std::vector<Loss> restore(const SaveBytes& save);

 private:
  void open(const SceneOptions& options);

  OpenOptions world_options_;
  TestWorld sources_;
  World* world_ = nullptr;
  std::vector<std::byte> objects_;
  std::vector<std::byte> classes_;
  std::optional<Scene> scene_;
};

/// `text` with its first `from`, which must be there, replaced.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

}  // namespace worldbake::test
