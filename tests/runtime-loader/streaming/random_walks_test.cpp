// Random walks through random worlds, in buffers of exactly the stated size, against a model.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/random_world.hpp"
#include "tests/runtime-loader/streaming/session.hpp"
#include "worldbake/worker_thread.hpp"

namespace worldbake::test {
namespace {

/// Moves a game and its model together, and compares them.
class Walker {
 public:
  Walker(RandomWorld& model, Session& game) : model_(model), game_(game) {
    for (const std::string& name : game.loaded()) {
      announced_.insert(name);
    }
    game.on_event = [this](const ChunkEvent& event) { hear(event); };
  }

  ~Walker() { game_.on_event = nullptr; }

  void take_a_step() {
    change_something();
    needed_ = model_.step();
    game_.update();
    for (const std::string& name : announced_) {
      ASSERT_TRUE(needed_.contains(name)) << name << " should have gone";
    }
  }

  void settle_and_compare() {
    needed_ = model_.step();
    ASSERT_TRUE(game_.world().settle(game_));
    ASSERT_EQ(game_.loaded(), Names(needed_.begin(), needed_.end()));
    ASSERT_EQ(announced_, needed_);
    std::set<std::size_t> used;
    for (const RandomWorld::Thing& thing : model_.things) {
      if (needed_.contains(thing.chunk)) {
        expect_whole(thing);
        used.insert(thing.resources.begin(), thing.resources.end());
      } else {
        ASSERT_FALSE(game_.world().find(thing.id));
      }
    }
    for (std::size_t index = 0; index < model_.resources.size(); ++index) {
      ASSERT_EQ(game_.world().resource(fmt::format("{}.bin", index)).ok(), used.contains(index));
    }
  }

 private:
  void change_something() {
    const auto index =
        static_cast<std::size_t>(model_.between(0, static_cast<int>(model_.sources.size()) - 1));
    std::optional<Position>& source = model_.sources[index];
    RandomWorld::Layer& layer = model_.layers[static_cast<std::size_t>(model_.between(0, 2))];
    const int choice = model_.between(0, 29);
    if (choice == 0) {
      source.reset();
    } else if (choice < 4 || !source) {
      source = model_.random_place();
    } else if (choice < 7 && layer.is_on) {
      layer.is_on = !*layer.is_on || choice == 4;
      ASSERT_TRUE(game_.world().set_layer(layer.name, *layer.is_on));
    } else {
      for (double* coordinate : {&source->x, &source->y, &source->z}) {
        *coordinate += model_.between(-4, 4) / 2.0;
      }
    }
    source ? void(game_.world().set_source(index, *source)) : game_.world().clear_source(index);
  }

  void hear(const ChunkEvent& event) {
    const std::string name(event.chunk.name());
    ASSERT_NE(event.kind, ChunkEvent::Kind::failed) << name << ": " << event.status.name();
    ASSERT_TRUE(event.kind == ChunkEvent::Kind::loaded ? announced_.insert(name).second
                                                       : announced_.erase(name) == 1);
    for (const RandomWorld::Thing& thing : model_.things) {
      if (thing.chunk == name) {
        expect_whole(thing);
      }
    }
  }

  void expect_whole(const RandomWorld::Thing& thing) {
    const World& world = game_.world();
    ASSERT_EQ(world.find(thing.id)["text"].as_string(), thing.text);
    for (const std::size_t other : thing.needs) {
      ASSERT_TRUE(world.find(model_.things[other].id));
    }
    for (const std::size_t index : thing.resources) {
      const Result<Resource> resource = world.resource(fmt::format("{}.bin", index));
      ASSERT_TRUE(resource && resource->text() == model_.resources[index]);
    }
  }

  RandomWorld& model_;
  Session& game_;
  RandomWorld::Chunks needed_;
  RandomWorld::Chunks announced_;
};

/// Runs jobs on three threads, with reads of any length.
class ThreeThreads final : public Jobs {
 public:
  void submit(Job job) override { workers_[next_++ % workers_.size()].submit(job); }

  void dawdle() { std::this_thread::sleep_for(std::chrono::microseconds(next_++ * 37 % 200)); }

 private:
  std::atomic<std::size_t> next_ = 0;
  std::array<WorkerThread, 3> workers_;
};

/// WORLDBAKE_TEST_WORLDS asks for more worlds than usual.
void for_each_world(unsigned first, unsigned usual_count,
                    const std::function<void(RandomWorld&, TestWorld&)>& walk) {
  const char* asked = std::getenv("WORLDBAKE_TEST_WORLDS");
  const auto count = asked != nullptr ? static_cast<unsigned>(std::stoul(asked)) : usual_count;
  for (unsigned seed = first; seed < first + count && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    RandomWorld model(seed);
    TestWorld sources("");
    model.write(sources.folder());
    walk(model, sources);
  }
}

// While one job reads, frames pass and other jobs overtake it, in an order that the seed decides.
TEST(RandomWalks, NeverRunOutOfMemoryWhenReadsAreSlowAndOutOfOrder) {
  for_each_world(0, 30, [](RandomWorld& model, TestWorld& sources) {
    Session game(sources, Session::Threads::held, "main",
                 static_cast<unsigned>(model.between(1, 3)));
    Walker walker(model, game);
    int steps_left = 0;
    const auto go_on = [&] {
      if (model.between(0, 2) == 0 && steps_left-- > 0) {
        walker.take_a_step();
      } else {
        game.jobs.run_one();
      }
    };
    for (int round = 0; round < 12 && !testing::Test::HasFailure(); ++round) {
      game.files.during_read = [&](std::string_view /*name*/) {
        while (model.between(0, 1) == 0) {
          go_on();
        }
      };
      steps_left = 25;
      while (steps_left > 0) {
        go_on();
      }
      game.files.during_read = nullptr;
      walker.settle_and_compare();
    }
  });
}

TEST(RandomWalks, NeverRunOutOfMemoryWhenEveryStepIsLoadedInFull) {
  int worlds_that_filled_a_pool = 0;
  for_each_world(100'000, 15, [&](RandomWorld& model, TestWorld& sources) {
    Session game(sources);
    Walker walker(model, game);
    for (int step = 0; step < 400 && !testing::Test::HasFailure(); ++step) {
      walker.take_a_step();
    }
    walker.settle_and_compare();
    bool has_filled_one = false;
    for (std::size_t index = 0; index < game.level().pool_count(); ++index) {
      const PoolUse pool = game.level().pool_at(index);
      has_filled_one = has_filled_one || (pool.block_count > 2 && pool.peak == pool.block_count);
    }
    worlds_that_filled_a_pool += has_filled_one ? 1 : 0;
  });
  EXPECT_GE(worlds_that_filled_a_pool, 5) << "the walks should press against the bound";
}

TEST(RandomWalks, NeverRunOutOfMemoryOnRealThreads) {
  for_each_world(200'000, 6, [](RandomWorld& model, TestWorld& sources) {
    ThreeThreads threads;
    Session game(sources, {&threads, 3});
    game.files.during_read = [&](std::string_view /*name*/) { threads.dawdle(); };
    Walker walker(model, game);
    for (int step = 1; step <= 200 && !testing::Test::HasFailure(); ++step) {
      walker.take_a_step();
      step % 25 == 0 ? walker.settle_and_compare() : threads.dawdle();
    }
  });
}

}  // namespace
}  // namespace worldbake::test
