#include "tests/benchmarks/peers/worldbake_loader.hpp"

#include "benchmark_schema.hpp"

namespace worldbake::test {
namespace {

FileContents bake_for_shipping(const BenchmarkWorld& sources) {
  sources.bake({"--strip-names", "--compression", "3"});
  return sources.read_folder("baked");
}

std::size_t size_for(Files& files) {
  const Result<std::size_t> size = required_bytes(files);
  require(size.status());
  return *size;
}

template <auto Whole, auto Real, class Type>
void read(const Objects<Type>& objects, Reading& total) {
  Reading reading = total;
  for (const auto object : objects) {
    reading.add(object.position().x, (*object).*Whole, (*object).*Real);
  }
  total = reading;
}

void read(const Chunk& chunk, Reading& reading) {
  using namespace game;
  read<&Enemy::health, &Enemy::speed>(chunk.objects<Enemy>(), reading);
  read<&Prop::lod, &Prop::mass>(chunk.objects<Prop>(), reading);
  read<&Light::kelvin, &Light::intensity>(chunk.objects<Light>(), reading);
  read<&Pickup::amount, &Pickup::respawn>(chunk.objects<Pickup>(), reading);
  read<&Trigger::mask, &Trigger::reach>(chunk.objects<Trigger>(), reading);
  read<&Waypoint::lane, &Waypoint::pause>(chunk.objects<Waypoint>(), reading);
}

}  // namespace

WorldbakeLoader::WorldbakeLoader(const BenchmarkWorld& sources)
    : baked_(bake_for_shipping(sources)),
      memory_(size_for(baked_.files())),
      world_(World::open(baked_.files(), memory_)) {
  require(world_.status());
  require(world_->load_level("main"));
}

Reading WorldbakeLoader::load_all() {
  Reading reading;
  const Level level = *world_->level("main");
  for (std::size_t index = 0; index < level.chunk_count(); ++index) {
    const Chunk chunk = level.chunk_at(index);
    require(world_->hold_chunk(0, chunk.name()));
    require(world_->settle());
    read(chunk, reading);
  }
  return reading;
}

}  // namespace worldbake::test
