// Opens a game as it shipped, then with its patch, and then with a mod on top of both.

#include <cstdio>
#include <map>
#include <string_view>
#include <vector>

#include <worldbake/worldbake.hpp>

#include "depot_world.hpp"

namespace {

bool succeeded(const worldbake::Status& status) {
  if (!status) {
    std::fprintf(stderr, "%s: %s\n", status.subject(), worldbake::describe(status.code()));
  }
  return status.ok();
}

/// This knows nothing of packs, patches or mods. A mod's `Fruit` is a `Ware` like any other.
bool show_wares(const char* title, worldbake::Files& files) {
  const auto size = worldbake::required_bytes(files);
  std::vector<std::byte> buffer(size ? *size : 0);
  auto world = worldbake::World::open(files, buffer, {.types = game::depot_types});
  if (!succeeded(world.status()) || !succeeded(world->load_level("main"))) {
    return false;
  }
  const std::string_view sign = world->resource("sign")->text();
  std::printf("%s: %.*s", title, static_cast<int>(sign.size()), sign.data());
  std::map<std::string_view, const game::Ware*> by_label;
  for (const auto ware : world->objects<game::Ware>()) {
    by_label[ware->label.view()] = &*ware;
  }
  for (const auto& [label, ware] : by_label) {
    std::printf("  %-10s %2d kg %3d coins\n", ware->label.c_str(), ware->weight, ware->price);
  }
  return true;
}

}  // namespace

int main() {
  worldbake::PackFiles base;
  if (!succeeded(base.open("game.wbp")) || !show_wares("As released", base) ||
      !succeeded(base.add_patch("update.wbp")) || !show_wares("Patched", base)) {
    return 1;
  }
  worldbake::PackFiles mod;
  if (!succeeded(mod.open("mod.wbp"))) {
    return 1;
  }
  worldbake::Files* const overlays[] = {&mod};
  std::vector<std::byte> memory(1024 * 1024);
  worldbake::OverlayFiles modded;
  const worldbake::Status status = modded.open(base, overlays, memory);
  if (const auto& refusal = modded.refusal()) {
    std::fprintf(stderr, "The mod is refused: %s\n", refusal->reason);
  }
  return succeeded(status) && show_wares("Patched and modded", modded) ? 0 : 1;
}
