// Where reading happens, in what order, and how it is stopped.
#include <atomic>
#include <thread>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/session.hpp"
#include "tests/support/allocation_counter.hpp"
#include "worldbake/worker_thread.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
constexpr auto held = Session::Threads::held;

std::string row_world(int cells, int load_distance) {
  return fmt::format(
      "world: w\ntypes: {{T: {{}}}}\n"
      "layers: {{main: {{cell_size: 10, load_distance: {}, unload_margin: 0}}}}\n{}",
      load_distance, row_of_objects(cells));
}

/// The chunks `west` and `east` have three pages each, and the pools have room for one of them.
std::string two_large_chunks() {
  std::string text =
      "world: w\nsettings: {page_size: 4KiB}\ntypes: {T: {fields: {text: string}}}\n"
      "regions:\n  west: {sphere: {center: [0, 0, 0], radius: 1}, load: [west]}\n"
      "  east: {sphere: {center: [90, 0, 0], radius: 1}, load: [east]}\nchunks:\n";
  for (const std::string_view name : {"west", "east"}) {
    text += fmt::format("  {}:\n    objects:\n", name);
    for (const char letter : {'a', 'b', 'c'}) {
      text += fmt::format("      - {{id: {}_{}, type: T, fields: {{text: {}}}}}\n", name, letter,
                          std::string(3000, letter));
    }
  }
  return text;
}

Names run_jobs_one_by_one(Session& game) {
  Names events;
  while (game.jobs.run_one()) {
    std::ranges::copy(game.update(), std::back_inserter(events));
  }
  return events;
}

TEST(Update, NeitherReadsNorShowsAnythingThatAJobHasNotFinished) {
  TestWorld sources(row_world(1, 10));
  Session game(sources, held);
  EXPECT_THAT(game.move_to(5, 5), IsEmpty());
  EXPECT_THAT(game.files.take_reads(), IsEmpty());
  game.jobs.run_all();
  EXPECT_EQ(game.level().chunk("main_0_0")->status().code(), Code::loading);
  EXPECT_TRUE(game.world().objects().empty());
  EXPECT_THAT(game.update(), ElementsAre("+main_0_0"));
  EXPECT_TRUE(game.level().chunk("main_0_0")->status());
}

TEST(Jobs, LoadTheNearestChunkFirstAsTheSourceMoves) {
  TestWorld sources(row_world(5, 100));
  Session game(sources, held);
  game.move_to(32, 5);
  game.jobs.run_one();
  EXPECT_THAT(game.move_to(1, 5), ElementsAre("+main_3_0"));
  EXPECT_THAT(run_jobs_one_by_one(game),
              ElementsAre("+main_0_0", "+main_1_0", "+main_2_0", "+main_4_0"));
}

TEST(Jobs, LoadAHigherPriorityFirstHoweverFarItIs) {
  TestWorld sources(R"(world: w
types: {T: {fields: {needs: {type: optional<ref>, hard: true}}}}
layers:
  grass: {cell_size: 10, load_distance: 99}
  ground: {cell_size: 10, load_distance: 99, priority: 10}
  birds: {cell_size: 10, load_distance: 99, priority: -1}
objects:
  - {type: T, layer: birds, position: [5, 0, 5]}
  - {type: T, layer: grass, position: [15, 0, 5]}
  - {type: T, layer: ground, position: [55, 0, 5], fields: {needs: root}}
  - {id: root, type: T, layer: grass, position: [75, 0, 5]}
)");
  Session game(sources, held);
  game.move_to(5, 5);
  EXPECT_THAT(run_jobs_one_by_one(game),
              ElementsAre("+grass_7_0", "+ground_5_0", "+grass_1_0", "+birds_0_0"));
}

TEST(Readiness, CountsOnlyWhatIsWithinTheRadius) {
  TestWorld sources(row_world(5, 100));
  Session game(sources, held);
  EXPECT_EQ(game.world().ready_around({5, 0, 5}).code(), Code::not_loaded);
  game.move_to(5, 5);
  game.jobs.run_one();
  game.update();
  EXPECT_TRUE(game.world().ready_around({5, 0, 5}, 4));
  const Status status = game.world().ready_around({5, 0, 5}, 6);
  EXPECT_EQ(status.code(), Code::loading);
  EXPECT_STREQ(status.subject(), "main_1_0");
  run_jobs_one_by_one(game);
  EXPECT_TRUE(game.world().ready_around({5, 0, 5}));
}

TEST(AShorterReach, WantsFewerCellsAndIsReadySooner) {
  TestWorld sources(row_world(5, 40));
  Session game(sources);
  ASSERT_EQ(game.world().set_reach(0, 0.25), Code::ok);
  EXPECT_THAT(game.move_to(5, 5), ElementsAre("+main_0_0", "+main_1_0"));
  EXPECT_TRUE(game.world().ready_around({5, 0, 5}));
  ASSERT_EQ(game.world().set_reach(0, 0.5), Code::ok);
  EXPECT_THAT(game.update(), ElementsAre("+main_2_0"));
  EXPECT_EQ(game.world().set_reach(0, 1.5), Code::bad_source);
}

TEST(Jobs, LoadTheChunksOfARegionByTheDistanceToTheirObjects) {
  TestWorld sources(R"(world: w
types: {T: {}}
chunks:
  a: {objects: [{type: T, position: [30, 0, 0]}]}
  b: {objects: [{type: T, position: [10, 0, 0]}]}
  c: {objects: [{type: T, position: [40, 0, 0], radius: 10, scale: -2.5}]}
regions: {r: {sphere: {center: [0, 0, 0], radius: 5}, load: [a, b, c]}})");
  Session game(sources, held);
  game.move_to(0);
  EXPECT_THAT(run_jobs_one_by_one(game), ElementsAre("+b", "+c", "+a"));
}

TEST(Jobs, TakeMoreChunksThanTheQueueHolds) {
  TestWorld sources(row_world(120, 600));
  Session game(sources, held);
  game.move_to(600, 5);
  EXPECT_EQ(run_jobs_one_by_one(game).size(), 120U);
  EXPECT_TRUE(game.world().progress().is_done);
}

TEST(Cancelling, AChunkThatNoJobHasStartedReadsNothing) {
  TestWorld sources(two_large_chunks());
  Session game(sources, held);
  game.move_to(0);
  game.move_to(50);
  EXPECT_EQ(game.level().pool_memory().used, 0U);
  EXPECT_THAT(run_jobs_one_by_one(game), IsEmpty());
  EXPECT_THAT(game.files.take_reads(), IsEmpty());
}

TEST(Cancelling, ATeleportWaitsForTheBlocksThatAJobIsStillWriting) {
  TestWorld sources(two_large_chunks());
  Session game(sources, held, "main", 2);
  game.move_to(0);
  game.files.during_read = [&](std::string_view /*name*/) {
    game.files.during_read = nullptr;
    EXPECT_THAT(game.move_to(90), IsEmpty());
    game.jobs.run_all();
    EXPECT_THAT(game.update(), IsEmpty());
  };
  EXPECT_THAT(run_jobs_one_by_one(game), ElementsAre("+east"));
  const std::string east = game.file_of("east");
  EXPECT_THAT(game.files.take_reads(), ElementsAre(game.file_of("west"), east, east, east));
  EXPECT_EQ(game.level().pool_memory().used, game.level().pool_memory().capacity);
}

TEST(Cancelling, TurningBackWhileAChunkIsInFlightLeavesNothingBehind) {
  TestWorld sources(two_large_chunks());
  for (const bool leaves_before_it_lands : {false, true}) {
    Session game(sources, held);
    game.move_to(0);
    game.files.during_read = [&](std::string_view /*name*/) {
      game.files.during_read = nullptr;
      game.move_to(50);
      game.move_to(0);
      game.move_to(leaves_before_it_lands ? 50 : 0);
    };
    EXPECT_EQ(run_jobs_one_by_one(game), leaves_before_it_lands ? Names() : Names{"+west"});
    EXPECT_EQ(game.world().find("west_c")["text"].as_string().has_value(), !leaves_before_it_lands);
    game.move_to(50);
    EXPECT_THAT(game.loaded(), IsEmpty());
    EXPECT_EQ(game.level().pool_memory().used, 0U);
  }
}

TEST(Settle, DoesTheWorkItselfIfTheJobSystemNeverDoes) {
  TestWorld sources(row_world(3, 100));
  Session game(sources, held);
  game.move_to(5, 5);
  EXPECT_EQ(game.settle().size(), 3U);
}

TEST(Progress, RisesToOneAndCountsWhatIsLeft) {
  TestWorld sources(row_world(4, 100));
  Session game(sources, held);
  game.world().set_source(0, {5, 0, 5});
  EXPECT_FALSE(game.world().progress().is_done) << "even before the first update";
  game.update();
  float fraction = -1;
  for (std::size_t left = 4; left > 0; --left) {
    const Progress progress = game.world().progress();
    EXPECT_FALSE(progress.is_done);
    EXPECT_EQ(progress.chunks_loading, left);
    EXPECT_GT(progress.fraction, fraction);
    EXPECT_LT(fraction = progress.fraction, 1);
    game.jobs.run_one();
    game.update();
  }
  EXPECT_TRUE(game.world().progress().is_done);
  EXPECT_EQ(game.world().progress().fraction, 1);
}

TEST(Counters, RememberTheMostBlocksInUse) {
  TestWorld sources(row_world(9, 10));
  Session game(sources);
  game.move_to(45, 5);
  game.move_to(-9, 5);
  ASSERT_EQ(game.level().pool_count(), 1U);
  const PoolUse pool = game.level().pool_at(0);
  EXPECT_THAT((std::array{pool.used, pool.peak, pool.block_count}), ElementsAre(1, 3, 4));
  EXPECT_EQ(game.level().pool_memory().peak, 3 * pool.block_size);
}

TEST(WorkerThreads, DoEveryReadAfterTheLevelIsRequested) {
  TestWorld sources(row_world(30, 20));
  WorkerThread worker;
  Session game(sources, {.jobs = &worker}, "");
  std::atomic<int> reads_here = 0;
  game.files.during_read = [&, here = std::this_thread::get_id()](std::string_view /*name*/) {
    reads_here += std::this_thread::get_id() == here ? 1 : 0;
  };
  ASSERT_TRUE(game.world().request_level("main"));
  for (int x = 0; x <= 295; ++x) {
    game.move_to(x, 5);
  }
  while (!game.world().progress().is_done) {
    game.update();
    std::this_thread::yield();
  }
  EXPECT_THAT(game.loaded(), ElementsAre("main_27_0", "main_28_0", "main_29_0"));
  EXPECT_EQ(reads_here, 0);
}

TEST(WorkerThreads, HaveLeftTheBufferWhenTheWorldIsDestroyed) {
  TestWorld sources(row_world(60, 600));
  sources.bake();
  WorkerThread worker;
  for (int round = 0; round < 20; ++round) {
    std::vector<std::byte> buffer(*required_bytes(sources.files()));
    {
      Result<World> world = World::open(sources.files(), buffer, {.jobs = &worker});
      ASSERT_TRUE(world->load_level("main"));
      world->set_source(0, {300, 0, 5});
      world->update();
      std::this_thread::sleep_for(std::chrono::microseconds(20 * round));
    }
    std::ranges::fill(buffer, std::byte{0xFF});
    std::this_thread::sleep_for(std::chrono::microseconds(200));
    EXPECT_EQ(std::ranges::count(buffer, std::byte{0xFF}), buffer.size());
  }
}

TEST(Heap, IsNotUsedOnAnyThreadAfterStartUp) {
  TestWorld sources(row_world(40, 30) +
                    "chunks: {base: {resources: [world.yaml]}}\n"
                    "---\nlevel: lift\nairlock: true\nobjects: [{type: T}]");
  sources.bake();
  std::vector<std::byte> buffer(*required_bytes(sources.files()));
  // A sanitizer allocates as a thread starts, so the count begins after a first job.
  std::atomic<bool> has_started = false;
  WorkerThread worker;
  worker.submit({[](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &has_started});
  while (!has_started) {
    std::this_thread::yield();
  }
  int events = 0;
  const auto count_event = [&](const ChunkEvent& /*event*/) { ++events; };

  const AllocationCounter allocations;
  bool is_well = true;
  {
    Result<World> world = World::open(sources.files(), buffer, {.jobs = &worker});
    is_well = world->request_level("lift") && world->request_level("main");
    for (int step = 0; step < 400; ++step) {
      world->set_source(0, {static_cast<double>(step % 7 == 0 ? 400 - step : step), 0, 5});
      world->update(count_event);
      is_well = is_well && (step % 10 != 0 || world->settle(count_event));
      is_well = is_well && world->progress().chunks_failed == 0;
    }
    world->unload_level(count_event);
  }
  const std::size_t count = allocations.count();
  EXPECT_EQ(count, 0U);
  EXPECT_TRUE(is_well);
  EXPECT_GT(events, 80);
}

}  // namespace
}  // namespace worldbake::test
