#include "tests/benchmarks/peers/flatbuffers_loader.hpp"

#include <algorithm>
#include <stdexcept>

#include <chunk_generated.h>

#include "formats/hashing/hash.hpp"

namespace worldbake::test {
namespace {

constexpr int zstd_level = 3;

std::size_t checked(std::size_t zstd_result) {
  if (ZSTD_isError(zstd_result) != 0) {
    throw std::runtime_error(ZSTD_getErrorName(zstd_result));
  }
  return zstd_result;
}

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
  for (const auto& [name, buffer] : sources.read_folder("buffers")) {
    add_cell(buffer);
  }
}

void FlatBuffersLoader::add_cell(const std::string& buffer) {
  std::string stored(ZSTD_compressBound(buffer.size()), '\0');
  stored.resize(checked(
      ZSTD_compress(stored.data(), stored.size(), buffer.data(), buffer.size(), zstd_level)));
  cells_.push_back({stored, detail::hash(stored)});
  memory_.resize(std::max(memory_.size(), buffer.size()));
}

std::size_t FlatBuffersLoader::stored_bytes() const {
  std::size_t total = 0;
  for (const Cell& cell : cells_) {
    total += cell.stored.size();
  }
  return total;
}

Reading FlatBuffersLoader::load_all() {
  Reading reading;
  for (const auto& [stored, checksum] : cells_) {
    if (detail::hash(stored) != checksum) {
      throw std::runtime_error("a FlatBuffer's checksum is wrong");
    }
    const std::size_t size = checked(ZSTD_decompressDCtx(
        context_.get(), memory_.data(), memory_.size(), stored.data(), stored.size()));
    flatbuffers::Verifier verifier(memory_.data(), size);
    if (!peer::VerifyChunkBuffer(verifier)) {
      throw std::runtime_error("a FlatBuffer does not verify");
    }
    read(*peer::GetChunk(memory_.data()), reading);
  }
  return reading;
}

}  // namespace worldbake::test
