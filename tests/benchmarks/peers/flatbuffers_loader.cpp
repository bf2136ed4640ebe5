#include "tests/benchmarks/peers/flatbuffers_loader.hpp"

#include <stdexcept>

#include <chunk_generated.h>

namespace worldbake::test {
namespace {

template <auto Whole, auto Real, class Vector>
void read(const Vector& objects, Reading& total) {
  Reading reading = total;
  for (const auto* object : objects) {
    reading.add(object->position()->x(), (object->*Whole)(), (object->*Real)());
  }
  total = reading;
}

void read(const peer::Chunk& chunk, Reading& reading) {
  using namespace peer;
  read<&Enemy::health, &Enemy::speed>(*chunk.enemy(), reading);
  read<&Prop::lod, &Prop::mass>(*chunk.prop(), reading);
  read<&Light::kelvin, &Light::intensity>(*chunk.light(), reading);
  read<&Pickup::amount, &Pickup::respawn>(*chunk.pickup(), reading);
  read<&Trigger::mask, &Trigger::reach>(*chunk.trigger(), reading);
  read<&Waypoint::lane, &Waypoint::pause>(*chunk.waypoint(), reading);
}

}  // namespace

FlatBuffersLoader::FlatBuffersLoader(const BenchmarkWorld& sources) {
  sources.run({"sh", "-c", "flatc --binary -o buffers peer/chunk.fbs peer/*.json"});
  cells_ = ZstdFrames::compressing(sources.read_folder("buffers"));
}

Reading FlatBuffersLoader::load_all() {
  Reading reading;
  for (std::size_t index = 0; index < cells_.size(); ++index) {
    const detail::Bytes cell = cells_.check_and_decompress(index);
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(cell.data()), cell.size());
    if (!peer::VerifyChunkBuffer(verifier)) {
      throw std::runtime_error("a FlatBuffer does not verify");
    }
    read(*peer::GetChunk(cell.data()), reading);
  }
  return reading;
}

}  // namespace worldbake::test
