#include "tests/support/test_scene.hpp"

namespace worldbake::test {

TestScene::TestScene(std::string_view source, const SceneOptions& options,
                     const OpenOptions& world_options, const FileContents& other_files)
    : world_options_(world_options), sources_(source) {
  for (const auto& [name, bytes] : other_files) {
    sources_.folder().write(name, bytes);
  }
  open(options);
}

void TestScene::rebake(std::string_view source, const SceneOptions& options) {
  scene_.reset();
  sources_.folder().write("world.yaml", source);
  open(options);
}

void TestScene::open(const SceneOptions& options) {
  world_ = &sources_.load("main", world_options_);
  const Result<SceneBytes> sizes = Scene::required_bytes(*world_, options);
  require(sizes.status());
  // One byte in, which is the worst alignment, and with no zeros to rely on.
  objects_ = std::vector(sizes->objects + 1, std::byte{0xCD});
  classes_ = std::vector(sizes->classes + 1, std::byte{0xCD});
  Result<Scene> opened =
      Scene::open(*world_, std::span(objects_).subspan(1), std::span(classes_).subspan(1), options);
  require(opened.status());
  scene_ = std::move(*opened);
}

void TestScene::go_to(const Position& position) {
  require(Status(world_->set_source(0, position)));
  require(world_->settle());
}

SaveBytes TestScene::save(const SaveOptions& options) {
  SaveBytes bytes(scene_->save_size(options));
  require(scene_->save(bytes, options).status());
  return bytes;
}

std::vector<Loss> TestScene::restore(const SaveBytes& save) {
  std::vector<Loss> losses;
  require(scene_->restore(save, [&](const Loss& loss) { losses.push_back(loss); }).status());
  return losses;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

}  // namespace worldbake::test
