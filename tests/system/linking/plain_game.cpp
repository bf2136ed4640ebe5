// A game that only loads and streams. The test looks at what it links.
#include <vector>

#include "worldbake/worldbake.hpp"

int main() {
  worldbake::FolderFiles files{"baked"};
  const auto size = worldbake::required_bytes(files);
  std::vector<std::byte> buffer(size ? *size : 0);
  auto world = worldbake::World::open(files, buffer);
  if (!world || !world->request_level("main")) {
    return 1;
  }
  world->set_source(0, {});
  world->update();
  int count = 0;
  for (const worldbake::Object object : world->objects()) {
    count += object.position().x > 0 ? 1 : 0;
  }
  return count;
}
