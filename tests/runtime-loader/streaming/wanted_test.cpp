// Which chunks are loaded, for which sources.
#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/streaming/session.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string plain = "world: w\ntypes: {T: {}}\n";
const std::string linked = R"(world: w
types:
  T:
    fields:
      needs: {type: list<ref>, hard: true}
      knows: optional<ref>
      art: optional<resource<raw>>
layers: {main: {cell_size: 10, load_distance: 0, unload_margin: 1}}
)";

TEST(Regions, WantTheirChunksInsideAndOnTheEdgeAndKeepThemForTheMargin) {
  struct Case {
    const char* shape;
    Position edge, just_outside, at_the_margin, past_the_margin;
  };
  for (const Case& each : {
           Case{"box: {min: [0, 0, 0], max: [9, 9, 9]}",
                {9, 9, 9},
                {9, 9.01, 9},
                {12, 13, 9},
                {13, 13, 9}},
           Case{"sphere: {center: [1, 1, 1], radius: 5}",
                {4, 5, 1},
                {4, 5, 1.1},
                {1, 11, 1},
                {1, 11, 2}},
           Case{"polygon: [[0, 0], [0, 0.3], [0.4, 0]]",
                {0.2, 99, 0.15},
                {0.2, 0, 0.16},
                {3.2, -99, 4.15},
                {3.3, 0, 4.15}},
       }) {
    SCOPED_TRACE(each.shape);
    TestWorld sources(
        fmt::format("{}chunks: {{a: {{objects: [{{type: T}}]}}}}\n"
                    "regions: {{r: {{{}, unload_margin: 5, load: [a]}}}}",
                    plain, each.shape));
    Session game(sources);
    const auto go = [&](const Position& place) {
      game.world().set_source(0, place);
      return game.update();
    };
    EXPECT_THAT(go(each.just_outside), IsEmpty());
    EXPECT_THAT(go(each.edge), ElementsAre("+a"));
    EXPECT_THAT(go(each.at_the_margin), IsEmpty());
    EXPECT_THAT(go(each.past_the_margin), ElementsAre("-a"));
    EXPECT_THAT(go(each.at_the_margin), IsEmpty());
  }
}

TEST(Cells, AreMeasuredOnTheGroundOfTheUpAxis) {
  TestWorld sources(plain + R"(settings: {up: z}
layers: {main: {cell_size: 10, load_distance: 5}}
objects: [{type: T, position: [5, 5, 70]}, {type: T, position: [-5, 15, 0]}])");
  Session game(sources);
  game.world().set_source(0, {3, 6, -1000});
  EXPECT_THAT(game.update(), testing::UnorderedElementsAre("+main_0_0", "+main_-1_1"));
  game.world().set_source(0, {5, 5, 15});
  EXPECT_THAT(game.update(), ElementsAre("-main_-1_1"));
}

TEST(Cells, StreamFarFromTheOrigin) {
  TestWorld sources(plain + R"(layers: {main: {cell_size: 0.25, load_distance: 0.1}}
objects: [{type: T, position: [999999999.1, 0, -999999999.1]}])");
  Session game(sources);
  EXPECT_THAT(game.move_to(1e300, -1e300), IsEmpty());
  EXPECT_THAT(game.move_to(999999999.4, -999999999.1), IsEmpty());
  EXPECT_THAT(game.move_to(999999999.3, -999999999.1), ElementsAre("+main_3999999996_-3999999997"));
}

TEST(Layers, StartAsDeclaredAndCanBeSwitched) {
  TestWorld sources(plain + R"(layers:
  night: {cell_size: 10, enabled: false}
  fair: {enabled: true}
  grass: {cell_size: 10}
objects: [{type: T, layer: night}, {type: T, layer: fair, position: [900, 0, 0]}])");
  Session game(sources);
  World& world = game.world();
  EXPECT_THAT(game.update(), ElementsAre("+fair")) << "it has no cells, so it needs no source";
  EXPECT_THAT(game.move_to(0), IsEmpty());
  ASSERT_TRUE(world.set_layer("night", true));
  ASSERT_TRUE(world.set_layer("fair", false));
  EXPECT_THAT(game.update(), ElementsAre("-fair", "+night_0_0"));
  EXPECT_TRUE(*game.level().is_layer_on("night"));
  EXPECT_EQ(world.set_layer("grass", false).code(), Code::unknown_layer);
  EXPECT_EQ(game.level().is_layer_on("nope").status().code(), Code::unknown_layer);

  ASSERT_TRUE(world.load_level("main"));
  EXPECT_FALSE(*game.level().is_layer_on("night"));
}

TEST(Sources, AddUpAndAreLimitedByTheSetting) {
  TestWorld sources(linked + "settings: {sources: 2}\n" + row_of_objects(9));
  Session game(sources);
  World& world = game.world();
  EXPECT_EQ(world.set_source(1, {85, 0, 5}), Code::ok);
  game.move_to(5, 5);
  EXPECT_THAT(game.loaded(), ElementsAre("main_0_0", "main_8_0"));
  EXPECT_EQ(world.set_source(2, {}), Code::bad_source);
  EXPECT_EQ(world.set_source(0, {NAN, 0, 0}), Code::bad_source);
  world.clear_source(1);
  EXPECT_THAT(game.update(), ElementsAre("-main_8_0"));
}

TEST(Sources, CanHoldAChunkByNameWithItsDependencies) {
  TestWorld sources(linked + row_of_objects(9, [](int index) {
                      return index == 3 ? "fields: {needs: [t7]}" : "";
                    }));
  Session game(sources);
  World& world = game.world();
  EXPECT_EQ(world.hold_chunk(0, "main_9_9").code(), Code::unknown_chunk);
  EXPECT_EQ(world.hold_chunk(1, "main_3_0").code(), Code::bad_source);
  ASSERT_TRUE(world.hold_chunk(0, "main_3_0"));
  EXPECT_THAT(game.settle(), ElementsAre("+main_7_0", "+main_3_0"));
  ASSERT_TRUE(world.load_level("main", game));
  game.settle();
  EXPECT_THAT(game.loaded(), IsEmpty()) << "the hold ended with the level";
}

TEST(HardRefs, ResolveWheneverTheirOwnerIsAnnouncedEvenInACycle) {
  const char* const needs[] = {"[t2]", "[]", "[t4]", "[]", "[t0, t6]", "[]", "[]"};
  TestWorld sources(linked + row_of_objects(7, [&](int index) {
                      return fmt::format("fields: {{needs: {}, knows: t5}}", needs[index]);
                    }));
  Session game(sources, Session::Threads::held);
  int resolved = 0;
  game.on_event = [&](const ChunkEvent& event) {
    for (const Object object : event.chunk.objects()) {
      for (std::size_t index = 0; index < object["needs"].size(); ++index) {
        resolved += game.world().find(*object["needs"].at(index).as_id()) ? 1 : -100;
      }
    }
  };
  Names events = game.move_to(5, 5);
  while (game.jobs.run_one()) {
    std::ranges::copy(game.update(), std::back_inserter(events));
  }
  EXPECT_THAT(events, ElementsAre("+main_6_0", "+main_0_0", "+main_2_0", "+main_4_0"));
  EXPECT_EQ(game.world().find("t5").status().code(), Code::not_loaded)
      << "a soft ref loads nothing";
  EXPECT_THAT(game.move_to(-99), ElementsAre("-main_4_0", "-main_2_0", "-main_0_0", "-main_6_0"));
  EXPECT_EQ(resolved, 8);
}

TEST(HardRefs, FromAChunkThatIsNotStreamedLoadTheirTargetWithTheLevel) {
  TestWorld sources(linked + "chunks: {base: {objects: [{type: T, fields: {needs: [t1]}}]}}\n" +
                    row_of_objects(3));
  Session game(sources);
  EXPECT_THAT(game.loaded(), ElementsAre("base", "main_1_0"));
  EXPECT_THAT(game.move_to(15, 5), IsEmpty());
  EXPECT_THAT(game.move_to(-99), IsEmpty());
}

TEST(Resources, LoadWithTheirChunksAndAreReadOnceWhileShared) {
  TestWorld sources(linked + row_of_objects(9, [](int index) {
                      return index < 8 ? "fields: {art: a.txt}" : "";
                    }));
  sources.folder().write("a.txt", "shared");
  Session game(sources);
  EXPECT_EQ(game.world().resource("a.txt").status().code(), Code::not_loaded);
  game.on_event = [&](const ChunkEvent& event) {
    if (event.chunk.name() != "main_8_0") {
      const Result<Resource> art = game.world().resource("a.txt");
      EXPECT_EQ(art ? art->text() : art.status().name(), "shared");
    }
  };
  game.move_to(5, 5);
  game.files.take_reads();
  EXPECT_THAT(game.move_to(75, 5), ElementsAre("-main_0_0", "+main_7_0"));
  EXPECT_THAT(game.files.take_reads(), ElementsAre(game.file_of("main_7_0")));
  game.move_to(85, 5);
  EXPECT_EQ(game.world().resource("a.txt").status().code(), Code::not_loaded);
}

TEST(Events, ThatHadNoListenerReachTheNextOne) {
  TestWorld sources(plain + "objects: [{type: T}]\n---\nlevel: resident\nchunks: {ui: {}}");
  Session game(sources, Session::Threads::none, "");
  ASSERT_TRUE(game.world().load_level("main"));
  game.world().update();
  EXPECT_THAT(game.update(), ElementsAre("+ui", "+main"));
  EXPECT_THAT(game.update(), IsEmpty());
  game.world().unload_level(game);
  EXPECT_THAT(game.take_events(), ElementsAre("-main"));
}

TEST(Borders, CrossedAThousandTimesLoadEachChunkOnce) {
  TestWorld sources(linked + row_of_objects(2, [](int index) {
                      return fmt::format("fields: {{knows: t{}}}", 1 - index);
                    }));
  Session game(sources);
  Names events;
  int resolved = 0;
  for (int step = 0; step < 1000; ++step) {
    std::ranges::copy(game.move_to(step % 2 == 0 ? 9.5 : 10.5, 5), std::back_inserter(events));
    resolved += game.world().find(*game.world().find("t0")["knows"].as_id()) ? 1 : 0;
  }
  EXPECT_THAT(events, ElementsAre("+main_0_0", "+main_1_0"));
  EXPECT_EQ(game.files.take_reads().size(), 2U);
  EXPECT_EQ(resolved, 999);
}

TEST(ReusedBlocks, NeverAnswerForTheObjectThatWasThere) {
  TestWorld sources(linked +
                    "objects: [{id: old, type: T}, {id: new, type: T, position: [90, 0, 0]}]");
  Session game(sources);
  game.move_to(1, 1);
  const void* const block = game.level().chunk("main_0_0")->page(0).bytes().data();
  game.move_to(91, 1);
  ASSERT_EQ(game.level().chunk("main_9_0")->page(0).bytes().data(), block);
  EXPECT_EQ(game.world().find("old").status().code(), Code::not_loaded);
  EXPECT_EQ(game.world().find("new").position().x, 90);
}

TEST(Overhangs, KeepTheirCellLoadedAroundThemWhileItsLayerIsOn) {
  TestWorld sources(plain + R"(
layers: {main: {cell_size: 10, load_distance: 5, unload_margin: 2, enabled: true}}
objects:
- {type: T, position: [5, 0, 5], radius: 50, scale: 2}
- {type: T, position: [15, 0, 5], children: [{type: T, position: [700, 90, 0]}]}
- {type: T, position: [5, 0, 1005], radius: 10})");
  Session game(sources);
  EXPECT_THAT(game.move_to(-100.1, 5), IsEmpty());
  EXPECT_THAT(game.move_to(-100, 5), ElementsAre("+main_0_0"));
  EXPECT_THAT(game.move_to(-102, 5), IsEmpty());
  EXPECT_THAT(game.move_to(-102.1, 5), ElementsAre("-main_0_0"));
  EXPECT_THAT(game.move_to(400, 5), IsEmpty());
  EXPECT_THAT(game.move_to(-6, 1005), IsEmpty()) << "it reaches no further than load_distance";
  EXPECT_THAT(game.move_to(720, 5), ElementsAre("+main_1_0"));
  ASSERT_TRUE(game.world().set_layer("main", false));
  EXPECT_THAT(game.update(), ElementsAre("-main_1_0"));
}

TEST(Overhangs, ThatAreJoinedStillCoverEachObject) {
  std::string children;
  for (int index = 0; index < 500; ++index) {
    children += fmt::format("{{type: T, position: [{}, 0, {}]}},", 100 + index * 7, index % 9 * 11);
  }
  TestWorld sources(plain +
                    "layers: {main: {cell_size: 10, load_distance: 1, unload_margin: 0}}\n" +
                    "objects: [{type: T, children: [" + children + "]}]");
  Session game(sources);
  for (int index = 0; index < 500; ++index) {
    game.move_to(101 + index * 7, index % 9 * 11);
    ASSERT_THAT(game.loaded(), ElementsAre("main_0_0")) << index;
  }
  EXPECT_THAT(game.move_to(2000, 1000), ElementsAre("-main_0_0"));
}

}  // namespace
}  // namespace worldbake::test
