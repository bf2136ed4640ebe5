// Random walks through random worlds, in buffers of exactly the stated size, against a model.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/fake_renderer.hpp"
#include "tests/runtime-loader/streaming/random_world.hpp"
#include "tests/runtime-loader/streaming/session.hpp"
#include "tests/support/allocation_counter.hpp"
#include "worldbake/worker_thread.hpp"

namespace worldbake::test {
namespace {

using Tickets = std::map<std::string, Ticket>;

/// Makes one random change to what a game and its model want.
class Player {
 public:
  Player(RandomWorld& model, World& world) : model_(model), world_(world) {}

  void change_something() {
    const std::size_t index = model_.any_of(model_.sources);
    RandomWorld::Source& source = model_.sources[index];
    RandomWorld::Layer& layer = model_.layers[model_.any_of(model_.layers)];
    const int choice = model_.between(0, 39);
    if (choice == 0) {
      source.position.reset();
    } else if (choice < 4 || !source.position) {
      source.position = model_.random_place();
    } else if (choice < 7 && layer.is_on) {
      layer.is_on = !*layer.is_on || choice == 4;
      ASSERT_TRUE(world_.set_layer(layer.name, *layer.is_on));
    } else if (choice == 7) {
      source.reach = std::min(1.0, model_.between(0, 7) / 4.0);
      ASSERT_EQ(world_.set_reach(index, source.reach), Code::ok);
    } else if (choice == 8) {
      world_.upload_again();
    } else if (choice < 17) {
      choice % 2 == 0 ? toggle_a_chunk() : toggle_a_resource();
    } else {
      for (double* coordinate : {&source.position->x, &source.position->y, &source.position->z}) {
        *coordinate += model_.between(-4, 4) / 2.0;
      }
    }
    source.position ? void(world_.set_source(index, *source.position)) : world_.clear_source(index);
  }

  Tickets tickets;

 private:
  void toggle_a_chunk() {
    if (model_.on_demand_chunks.empty()) {
      return;
    }
    const std::string& name = model_.on_demand_chunks[model_.any_of(model_.on_demand_chunks)];
    if (tickets.erase(name) + model_.asked.erase(name) == 0) {
      model_.asked.insert(name);
      tickets.emplace(name, std::move(*world_.request_chunk(name)));
    }
  }

  void toggle_a_resource() {
    const RandomWorld::Art& art = model_.resources[model_.any_of(model_.resources)];
    if (art.load == "on_demand" && tickets.erase(art.name) == 0) {
      tickets.emplace(art.name, std::move(*world_.request_resource(art.name)));
    }
  }

  RandomWorld& model_;
  World& world_;
};

/// Moves a game and its model together, and compares them.
class Walker {
 public:
  Walker(RandomWorld& model, Session& game, FakeRenderer& renderer)
      : model_(model), game_(game), renderer_(renderer), player_(model, game.world()) {
    for (const std::string& name : game.loaded()) {
      announced_.insert(name);
    }
    game.on_event = [this](const ChunkEvent& event) { hear(event); };
    renderer.names_memory = [&model] { return model.between(0, 2) == 0; };
  }

  ~Walker() { game_.on_event = nullptr; }

  void take_a_step() {
    player_.change_something();
    needed_ = model_.step();
    game_.update();
    for (const std::string& name : announced_) {
      ASSERT_TRUE(needed_.contains(name)) << name << " should have gone";
    }
    ASSERT_EQ(renderer_.bytes_held(), game_.world().gpu_memory().used);
    ASSERT_LE(renderer_.bytes_held(), game_.world().gpu_memory().capacity);
  }

  void settle_and_compare() {
    needed_ = model_.step();
    const Status status = game_.world().settle(game_);
    ASSERT_TRUE(status || is_fair_refusal(status)) << status.name();
    refusal_count += status ? 0 : 1;
    std::set<std::string> used;
    for (const auto& [name, ticket] : player_.tickets) {
      ASSERT_TRUE(ticket.status() || is_fair_refusal(ticket.status()));
      ticket.status() ? void(used.insert(name)) : void(needed_.erase(name));
    }
    ASSERT_EQ(game_.loaded(), Names(needed_.begin(), needed_.end()));
    ASSERT_EQ(announced_, needed_);
    for (const RandomWorld::Thing& thing : model_.things) {
      if (needed_.contains(thing.chunk)) {
        expect_whole(thing);
        std::ranges::for_each(art_of(thing), [&](const auto* art) { used.insert(art->name); });
      } else {
        ASSERT_FALSE(game_.world().find(thing.id));
      }
    }
    for (const RandomWorld::Art& art : model_.resources) {
      expect_resource(art, art.is_resident || used.contains(art.name));
    }
  }

  int refusal_count = 0;

 private:
  bool is_fair_refusal(const Status& status) const {
    return model_.has_small_room && status.code() == Code::on_demand_full;
  }

  /// The resources that load with a thing.
  std::vector<const RandomWorld::Art*> art_of(const RandomWorld::Thing& thing) const {
    std::vector<const RandomWorld::Art*> found;
    for (const std::size_t index : thing.resources) {
      if (model_.resources[index].load == "automatic") {
        found.push_back(&model_.resources[index]);
      }
    }
    return found;
  }

  void hear(const ChunkEvent& event) {
    const std::string name(event.chunk.name());
    if (event.kind == ChunkEvent::Kind::failed) {
      ASSERT_TRUE(is_fair_refusal(event.status)) << name << ": " << event.status.name();
      return;
    }
    ASSERT_TRUE(event.kind == ChunkEvent::Kind::loaded ? announced_.insert(name).second
                                                       : announced_.erase(name) == 1);
    for (const RandomWorld::Thing& thing : model_.things) {
      if (thing.chunk == name) {
        expect_whole(thing, event.kind == ChunkEvent::Kind::loaded);
      }
    }
  }

  /// A thing that is leaving may have lost what it had on the GPU with the device.
  void expect_whole(const RandomWorld::Thing& thing, bool has_uploads = true) {
    const World& world = game_.world();
    ASSERT_EQ(world.find(thing.id)["text"].as_string(), thing.text);
    for (const std::size_t other : thing.needs) {
      ASSERT_TRUE(world.find(model_.things[other].id));
    }
    for (const RandomWorld::Art* art : art_of(thing)) {
      const Result<Resource> resource = world.resource(art->name);
      ASSERT_TRUE(resource);
      ASSERT_TRUE(renderer_.bytes_of(*resource) == art->bytes || (art->is_on_gpu && !has_uploads));
    }
  }

  void expect_resource(const RandomWorld::Art& art, bool is_needed) {
    if (art.load == "in_pieces") {
      const auto size = static_cast<int>(art.bytes.size());
      const int start = model_.between(0, size);
      std::string range(static_cast<std::size_t>(model_.between(0, size - start)), '?');
      const auto offset = static_cast<std::size_t>(start);
      ASSERT_TRUE(game_.world().read_in_pieces(art.name)->read(
          offset, std::as_writable_bytes(std::span(range))));
      ASSERT_EQ(range, art.bytes.substr(offset, range.size()));
      return;
    }
    const Result<Resource> resource = game_.world().resource(art.name);
    ASSERT_EQ(resource.ok(), is_needed) << art.name;
    ASSERT_EQ(renderer_.has(id_of(art.name)), is_needed) << art.name;
    ASSERT_TRUE(!resource || (resource->is_on_gpu == art.is_on_gpu &&
                              renderer_.bytes_of(*resource) == art.bytes));
  }

  RandomWorld& model_;
  Session& game_;
  FakeRenderer& renderer_;
  Player player_;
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
    FakeRenderer renderer;
    Session game(sources, renderer, Session::Threads::held, "main",
                 static_cast<unsigned>(model.between(1, 3)));
    Walker walker(model, game, renderer);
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
  int worlds_nearly_filled = 0;
  int refusal_count = 0;
  for_each_world(100'000, 15, [&](RandomWorld& model, TestWorld& sources) {
    FakeRenderer renderer;
    Session game(sources, renderer);
    Walker walker(model, game, renderer);
    for (int step = 1; step <= 400 && !testing::Test::HasFailure(); ++step) {
      walker.take_a_step();
      if (step % 40 == 0) {
        walker.settle_and_compare();
      }
    }
    const Usage memory = game.level().pool_memory();
    worlds_nearly_filled += memory.peak > memory.capacity * 3 / 4 ? 1 : 0;
    refusal_count += walker.refusal_count;
  });
  EXPECT_GE(worlds_nearly_filled, 5) << "the walks should press against the bound";
  EXPECT_GE(refusal_count, 1) << "some tickets should find no room";
}

TEST(RandomWalks, NeverRunOutOfMemoryOnRealThreads) {
  for_each_world(200'000, 6, [](RandomWorld& model, TestWorld& sources) {
    ThreeThreads threads;
    FakeRenderer renderer;
    Session game(sources, {&threads, 3, &renderer});
    game.files.during_read = [&](std::string_view /*name*/) { threads.dawdle(); };
    Walker walker(model, game, renderer);
    for (int step = 1; step <= 200 && !testing::Test::HasFailure(); ++step) {
      walker.take_a_step();
      step % 25 == 0 ? walker.settle_and_compare() : threads.dawdle();
    }
  });
}

TEST(RandomWalks, NeverUseTheHeap) {
  struct Counter final : Observer {
    void upload_piece(const Resource& /*resource*/, const Piece& /*piece*/) override { ++pieces; }
    int pieces = 0;
  } counter;
  for_each_world(300'000, 6, [&](RandomWorld& model, TestWorld& sources) {
    sources.bake();
    // A sanitizer allocates as a thread starts, so the count begins after a first job.
    std::atomic<bool> has_started = false;
    WorkerThread worker;
    worker.submit(
        {[](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &has_started});
    while (!has_started) {
      std::this_thread::yield();
    }
    const OpenOptions options{&worker, 1, &counter};
    std::vector<std::byte> buffer(*required_bytes(sources.files(), options));
    std::array<Ticket, 4> tickets;
    const auto listener = [](const ChunkEvent& /*event*/) {};

    const AllocationCounter allocations;
    Result<World> world = World::open(sources.files(), buffer, options);
    bool is_well = world && world->load_level("main", listener);
    for (int step = 0; is_well && step < 100; ++step) {
      world->set_source(model.any_of(model.sources), model.random_place());
      const std::string& art = model.resources[model.any_of(model.resources)].name;
      const std::string& chunk = model.things.back().chunk;
      if (Result<Ticket> ticket =
              step % 5 == 0 ? world->request_chunk(chunk) : world->request_resource(art)) {
        tickets[model.any_of(tickets)] = std::move(*ticket);
      }
      if (const Result<ResourceReader> reader = world->read_in_pieces(art)) {
        std::byte start[1];
        is_well = reader->size() == 0 || reader->read(0, start);
      }
      step % 20 == 0 ? world->upload_again() : void(world->update());
      const Code code = step % 3 == 0 ? world->settle(listener).code() : Code::ok;
      is_well = is_well && (code == Code::ok || code == Code::on_demand_full);
    }
    EXPECT_EQ(allocations.count(), 0U);
    EXPECT_TRUE(is_well);
  });
  EXPECT_GT(counter.pieces, 0);
}

}  // namespace
}  // namespace worldbake::test
