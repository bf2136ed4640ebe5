#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/test_world.hpp"
#include "worldbake/worldbake.h"

namespace worldbake::test {

inline void require(const wb_status& status) {
  if (status.code != WB_OK) {
    throw std::runtime_error(std::string(status.subject) + ": " + wb_code_name(status.code));
  }
}

inline std::string text_of(wb_text text) {
  return {text.data, text.size};
}

inline std::string text_of(wb_bytes bytes) {
  return text_of(wb_text{static_cast<const char*>(bytes.data), bytes.size});
}

inline std::int64_t int_in(wb_value value) {
  std::int64_t number = -1;
  return wb_value_as_int(value, &number) ? number : -1;
}

/// A world and its scene, opened through the C interface in buffers of exactly the required sizes.
class CGame {
 public:
  explicit CGame(const TestWorld& sources, const wb_open_options* options = nullptr) {
    sources.bake();
    wb_files_open_folder(&files_, sources.baked().string().c_str());
    open(&files_, options);
  }

  explicit CGame(wb_files* files) { open(files, nullptr); }

  CGame(const CGame&) = delete;
  CGame& operator=(const CGame&) = delete;

  ~CGame() {
    wb_scene_close(scene);
    wb_world_close(world);
  }

  void go_to(wb_position position, const wb_listener* listener = nullptr) const {
    wb_world_set_source(world, 0, position);
    require(wb_world_settle(world, listener));
  }

  wb_resource resource(const char* name, std::int32_t kind) const {
    wb_resource found;
    require(wb_world_resource(world, wb_id_of(name), kind, &found));
    return found;
  }

  wb_world* world = &world_;
  wb_scene* scene = &scene_;

 private:
  void open(wb_files* files, const wb_open_options* options) {
    std::size_t size = 0;
    require(wb_required_bytes(files, options, &size));
    buffer_.resize(size);
    require(wb_world_open(world, files, buffer_.data(), size, options));
    require(wb_scene_required_bytes(world, &size));
    objects_.resize(size);
    require(wb_scene_open(scene, world, objects_.data(), size));
    require(wb_world_load_level(world, "main", nullptr));
  }

  wb_files files_{};
  std::vector<std::byte> buffer_;
  std::vector<std::byte> objects_;
  wb_world world_{};
  wb_scene scene_{};
};

}  // namespace worldbake::test
