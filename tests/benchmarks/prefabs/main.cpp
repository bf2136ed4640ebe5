// A world of many prefabs and components, beside FlatBuffers and beside its own compressed sources.
// `--source` gives a world to measure in place of the generated one. Its root is world.yaml, and
// the streamed chunks of its level `main` are loaded.
#include <stdexcept>

#include <benchmark/benchmark.h>

#include "tests/benchmarks/prefabs/flat_chunks.hpp"
#include "tests/benchmarks/prefabs/station.hpp"
#include "tests/benchmarks/support/ratios.hpp"
#include "tests/benchmarks/support/zstd_frames.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

FileContents bake(const ScratchFolder& folder) {
  given_source() ? copy_into(folder, *given_source(), "world") : write_station(folder);
  run_in(folder,
         {worldbake_program(), "bake", "world", "-o", "baked", "--no-cache", "--strip-names"});
  return contents_of(folder.path() / "baked");
}

class Contest {
 public:
  Contest() {
    open();
    const Level level = *(*world_)->level("main");
    for (std::size_t index = 0; index < level.chunk_count(); ++index) {
      if (!level.chunk_at(index).is_loaded() && level.chunk_at(index).object_count() != 0) {
        chunks_.emplace_back(level.chunk_at(index).name());
      }
    }
    FileContents buffers;
    for (const std::string& name : chunks_) {
      const Chunk chunk = hold(name);
      flat_ = flat_ ? std::move(flat_) : FlatChunks(*(*chunk.objects().begin()).place().schema);
      buffers[name] = flat_->write(chunk);
    }
    frames_ = ZstdFrames::compressing(buffers);
  }

  Reading load_ours() {
    Reading reading;
    for (const std::string& name : chunks_) {
      for (const Object object : hold(name).objects()) {
        const Position position = object.position();
        reading.add(position.x, static_cast<int>(object.component_count()),
                    static_cast<float>(position.y));
      }
    }
    return reading;
  }

  Reading open_and_load_ours() {
    open();
    return load_ours();
  }

  Reading load_theirs() {
    Reading reading;
    for (std::size_t index = 0; flat_ && index < frames_.size(); ++index) {
      flat_->verify_and_read(frames_.check_and_decompress(index), reading);
    }
    return reading;
  }

  void count_bytes(benchmark::State& state) const {
    std::string text;
    for (const std::string& path : files_under(folder_.path() / "world", {".yaml"})) {
      text += folder_.read("world/" + path);
    }
    const auto over = [&](const ZstdFrames& other) {
      return static_cast<double>(baked_.total_bytes()) / static_cast<double>(other.stored_bytes());
    };
    state.counters["sources"] = over(ZstdFrames::compressing({{"", text}}));
    state.counters["flatbuffers"] = over(frames_);
  }

 private:
  void open() {
    world_.reset();
    require(world_.emplace(World::open(baked_.files(), memory_)).status());
    require((*world_)->load_level("main"));
  }

  Chunk hold(const std::string& name) {
    require((*world_)->hold_chunk(0, name));
    require((*world_)->settle());
    return *(*world_)->level("main")->chunk(name);
  }

  ScratchFolder folder_;
  FilesInMemory baked_{bake(folder_)};
  std::vector<std::byte> memory_ = std::vector<std::byte>(*required_bytes(baked_.files()));
  std::optional<Result<World>> world_;
  std::vector<std::string> chunks_;
  std::optional<FlatChunks> flat_;
  ZstdFrames frames_;
};

Contest& contest() {
  static Contest contest;
  return contest;
}

void load(benchmark::State& state, Reading (Contest::*side)()) {
  while (state.KeepRunning()) {
    Reading reading = (contest().*side)();
    benchmark::DoNotOptimize(reading);
  }
}

void bytes(benchmark::State& state) {
  while (state.KeepRunning()) {
    contest().count_bytes(state);
  }
}

BENCHMARK_CAPTURE(load, worldbake, &Contest::load_ours)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, with_opening, &Contest::open_and_load_ours)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(load, flatbuffers, &Contest::load_theirs)->Unit(benchmark::kMillisecond);
BENCHMARK(bytes)->Iterations(1)->Repetitions(1);

std::vector<Ratio> set_up() {
  const Reading ours = contest().load_ours();
  if (ours.objects == 0 || !ours.agrees_with(contest().load_theirs())) {
    throw std::runtime_error(
        "the level has nothing that streams, or the two read different values");
  }
  return {
      {"Loading, times as fast as FlatBuffers", "load/flatbuffers", "load/worldbake", "", 2},
      {"The same, with the opening of the world", "load/flatbuffers", "load/with_opening"},
      {"Bytes, over the YAML under zstd -3", "bytes", "", "sources", {}, 1.5},
      {"Bytes, as a share of FlatBuffers'", "bytes", "", "flatbuffers"},
  };
}

}  // namespace
}  // namespace worldbake::test

int main(int argc, char** argv) {
  return worldbake::test::run_benchmarks(argc, argv, worldbake::test::set_up);
}
