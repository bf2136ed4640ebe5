// Levels that load in the background, while the game plays on.
#include <random>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/session.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Swapping : public testing::Test {
 protected:
  Swapping() {
    std::mt19937 random(1);
    for (int index = 0; index < 4; ++index) {
      std::string noise(300'000, ' ');
      std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
      sources.folder().write(fmt::format("{}.bin", index), noise);
    }
    sources.folder().write("sign.txt", "Mind the doors");
  }

  TestWorld sources{R"(world: w
types: {T: {}}
level: town
chunks: {square: {resources: [0.bin, 1.bin, sign.txt], objects: [{id: well, type: T}]}}
---
level: mine
layers: {main: {cell_size: 10}}
chunks: {shaft: {resources: [1.bin, 2.bin, 3.bin]}}
objects: [{id: ore, type: T, position: [5, 0, 5]}]
---
level: lift
airlock: true
chunks: {cabin: {resources: [sign.txt], objects: [{id: button, type: T}]}}
)"};
};

TEST_F(Swapping, TheGamePlaysOnInTheAirLockInABufferThatHoldsOneLargeLevel) {
  Session game(sources, Session::Threads::held, "town");
  World& world = game.world();
  ASSERT_LT(world.memory().capacity, 1'500'000U);
  ASSERT_TRUE(world.load_level("lift", game));
  game.jobs.run_all();
  EXPECT_THAT(game.take_events(), ElementsAre("+cabin"));
  const Object button = world.find("lift:button");

  world.set_source(0, {5, 0, 5});
  ASSERT_TRUE(world.request_level("mine"));
  EXPECT_TRUE(world.find("town:well")) << "only an update frees";
  EXPECT_THAT(game.update(), ElementsAre("-square"));
  Names events;
  std::vector<float> fractions;
  while (!world.progress().is_done) {
    EXPECT_EQ(button.id(), id_of("lift:button"));
    EXPECT_EQ(world.resource("sign.txt")->text(), "Mind the doors");
    EXPECT_EQ(world.level("mine").status().code(), events.empty() ? Code::loading : Code::ok);
    fractions.push_back(world.progress().fraction);
    ASSERT_TRUE(world.request_level("mine") && game.jobs.run_one());
    std::ranges::copy(game.update(), std::back_inserter(events));
  }
  EXPECT_THAT(events, ElementsAre("+shaft", "+main_0_0"));
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_GE(std::set(fractions.begin(), fractions.end()).size(), 4U) << "a step for each resource";

  world.unload_airlock(game);
  EXPECT_THAT(game.take_events(), ElementsAre("-cabin"));
  EXPECT_TRUE(world.find("ore"));
}

TEST_F(Swapping, AChangeOfMindWaitsForTheJobThatIsReading) {
  Session game(sources, Session::Threads::held, "", 2);
  World& world = game.world();
  ASSERT_TRUE(world.request_level("mine"));
  game.update();
  game.jobs.run_one();
  game.files.during_read = [&](std::string_view /*name*/) {
    game.files.during_read = nullptr;
    game.files.take_reads();
    ASSERT_TRUE(world.request_level("town"));
    game.update();
    game.jobs.run_all();
    EXPECT_THAT(game.files.take_reads(), IsEmpty());
  };
  game.jobs.run_one();
  EXPECT_THAT(game.settle(), ElementsAre("+square"));
  EXPECT_EQ(world.level("mine").status().code(), Code::not_loaded);
  EXPECT_EQ(world.resource("0.bin")->text(), sources.folder().read("0.bin"));
}

TEST_F(Swapping, AnUnknownLevelChangesNothing) {
  Session game(sources, Session::Threads::held, "town");
  EXPECT_EQ(game.world().request_level("moon").code(), Code::unknown_level);
  EXPECT_THAT(game.update(), IsEmpty());
  EXPECT_TRUE(game.world().find("well"));
}

TEST_F(Swapping, AListenerMayAskForTheNextLevel) {
  Session game(sources, Session::Threads::none, "");
  game.on_event = [&](const ChunkEvent& /*event*/) {
    EXPECT_TRUE(game.world().request_level("town"));
  };
  ASSERT_TRUE(game.world().request_level("mine"));
  EXPECT_THAT(game.update(), ElementsAre("+shaft", "-shaft", "+square"));
}

}  // namespace
}  // namespace worldbake::test
