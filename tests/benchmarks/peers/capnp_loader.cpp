#include "tests/benchmarks/peers/capnp_loader.hpp"

#include <capnp/serialize.h>
#include <chunk.capnp.h>

namespace worldbake::test {
namespace {

// Its JSON reader takes a 64-bit number exactly only if that is in quotes.
constexpr const char* conversion = R"(
  mkdir messages && cd peer && for cell in *.json; do
    sed -E 's/: ([0-9]{10,})/: "\1"/g' "$cell" |
      capnp convert json:binary --segment-size=100000 chunk.capnp Chunk >"../messages/$cell" || exit
  done)";

template <auto Whole, auto Real, class List>
void read(const List& objects, Reading& total) {
  Reading reading = total;
  for (const auto object : objects) {
    reading.add(object.getPosition().getX(), (object.*Whole)(), (object.*Real)());
  }
  total = reading;
}

void read(const capnp_peer::Chunk::Reader& chunk, Reading& reading) {
  using namespace capnp_peer;
  read<&Enemy::Reader::getHealth, &Enemy::Reader::getSpeed>(chunk.getEnemy(), reading);
  read<&Prop::Reader::getLod, &Prop::Reader::getMass>(chunk.getProp(), reading);
  read<&Light::Reader::getKelvin, &Light::Reader::getIntensity>(chunk.getLight(), reading);
  read<&Pickup::Reader::getAmount, &Pickup::Reader::getRespawn>(chunk.getPickup(), reading);
  read<&Trigger::Reader::getMask, &Trigger::Reader::getReach>(chunk.getTrigger(), reading);
  read<&Waypoint::Reader::getLane, &Waypoint::Reader::getPause>(chunk.getWaypoint(), reading);
}

}  // namespace

CapnpLoader::CapnpLoader(const BenchmarkWorld& sources) {
  sources.run({"sh", "-c", conversion});
  cells_ = ZstdFrames::compressing(sources.read_folder("messages"));
}

Reading CapnpLoader::load_all() {
  Reading reading;
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const detail::Bytes cell = cells_.check_and_decompress(index);
    capnp::FlatArrayMessageReader message(
        {reinterpret_cast<const capnp::word*>(cell.data()), cell.size() / sizeof(capnp::word)});
    read(message.getRoot<capnp_peer::Chunk>(), reading);
  }
  return reading;
}

}  // namespace worldbake::test
