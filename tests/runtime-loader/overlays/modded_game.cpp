#include "tests/runtime-loader/overlays/modded_game.hpp"

#include <stdexcept>

namespace worldbake::test {
namespace {

const Outcome& succeeded(const Outcome& outcome) {
  if (outcome.exit_code != 0) {
    throw std::runtime_error(outcome.errors);
  }
  return outcome;
}

}  // namespace

Outcome Workbench::try_bake(const std::string& name, std::string_view yaml,
                            const Words& flags) const {
  folder.write(name + "/world.yaml", yaml);
  Words words{"bake", (folder.path() / name).string(), "-o", baked(name), "--no-cache", "-j", "1"};
  words.insert(words.end(), flags.begin(), flags.end());
  return capture_command(words);
}

void Workbench::bake_base(std::string_view yaml, const std::string& name) const {
  succeeded(try_bake(name, yaml, {"--moddable"}));
}

void Workbench::bake_overlay(const std::string& name, std::string_view yaml) const {
  succeeded(try_bake(name, yaml, {"--base", baked("base")}));
}

std::string Workbench::errors_of_overlay(std::string_view yaml) const {
  const Outcome outcome = try_bake("bad", yaml, {"--base", baked("base")});
  if (outcome.exit_code != 1 || std::filesystem::exists(baked("bad"))) {
    throw std::runtime_error("this was baked: " + std::string(yaml));
  }
  return outcome.errors;
}

Outcome Workbench::run(const std::string& command, const std::string& base, const Words& overlays,
                       const Words& flags) const {
  Words words{command, baked(base)};
  words.insert(words.end(), flags.begin(), flags.end());
  for (const std::string& overlay : overlays) {
    words.insert(words.end(), {"--overlay", baked(overlay)});
  }
  return capture_command(words);
}

nlohmann::json Workbench::objects(const std::string& base, const Words& overlays) const {
  const auto dump = nlohmann::json::parse(succeeded(run("dump", base, overlays)).output);
  nlohmann::json by_id = nlohmann::json::object();
  for (const nlohmann::json& object : dump.at("objects")) {
    std::string key =
        object.at("id").is_string() ? object.at("id").get<std::string>() : object.dump();
    while (by_id.contains(key)) {
      key += '+';
    }
    by_id[key] = object;
  }
  return by_id;
}

ModdedGame::ModdedGame(const Workbench& bench, const std::string& base, const Words& overlays,
                       const OpenOptions& options)
    : merge_memory_(std::size_t{4} << 20U, std::byte{0xCD}) {
  FolderFiles& of_base = folders_.emplace_back(bench.baked(base));
  std::vector<Files*> list;
  for (const std::string& overlay : overlays) {
    list.push_back(&folders_.emplace_back(bench.baked(overlay)));
  }
  require(files_.open(of_base, list, std::span(merge_memory_).subspan(1)));
  std::ranges::fill(files_.unused(), std::byte{0xCD});
  const Result<std::size_t> size = required_bytes(files_, options);
  require(size.status());
  buffer_.resize(*size);
  Result<World> world = World::open(files_, buffer_, options);
  require(world.status());
  world_ = std::move(*world);
  const Result<SceneBytes> sizes = Scene::required_bytes(*world_);
  require(sizes.status());
  objects_.resize(sizes->objects);
  Result<Scene> scene = Scene::open(*world_, objects_);
  require(scene.status());
  scene_ = std::move(*scene);
  require(world_->load_level("main"));
}

void ModdedGame::go_to(const Position& position) {
  require(Status(world_->set_source(0, position)));
  require(world_->settle());
}

SaveBytes ModdedGame::save() {
  SaveBytes bytes(scene_->save_size());
  require(scene_->save(bytes).status());
  return bytes;
}

}  // namespace worldbake::test
