#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/runtime-loader/overlays/modded_game.hpp"
#include "worldbake/worker_thread.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view shire = R"(world: shire
structs: {Purse: {fields: {coins: {type: u32, default: 0, saved: true}}}}
types:
  Npc:
    fields:
      hp: {type: i32, default: 5, saved: true}
      name: {type: string, default: nobody}
      holds: {type: optional<prefab>, saved: true}
      follows: {type: optional<ref>, saved: true}
      skin: optional<resource<raw>>
      needs: {type: optional<ref>, hard: true}
layers: {main: {cell_size: 100, load_distance: 10}}
objects:
  - {id: king, type: Npc, position: [50, 0, 50]}
  - {id: jester, type: Npc, position: [51, 0, 50], children: [{id: hat, type: Npc}]}
  - {id: hermit, type: Npc, position: [950, 0, 50]}
---
level: cave
)";

constexpr std::string_view fair = R"(world: fair
types: {Bard: {extends: Npc, fields: {songs: {type: u8, default: 0, saved: true}}}}
prefabs: {lute: {type: Bard, spawnable: true}}
layers: {lanterns: {enabled: false}}
objects:
  - {id: bard, type: Bard, position: [52, 0, 50]}
  - {id: tent, type: Npc, position: [53, 0, 50]}
  - {id: lantern, type: Npc, layer: lanterns}
changes: [{id: king, fields: {name: Cole}, components: {Purse: {}}}]
)";

constexpr Position court{50, 0, 50};

class Playing : public testing::Test {
 protected:
  Playing() { bench.bake_base(shire); }

  /// Restores a save in a game with other overlays, and saves again.
  SaveBytes pass_through(const Words& overlays, const SaveBytes& save) {
    ModdedGame game(bench, "base", overlays);
    require(
        game.scene().restore(save, [](const Loss& loss) { EXPECT_TRUE(loss.is_kept); }).status());
    game.go_to(court);
    return game.save();
  }

  Workbench bench;
};

TEST_F(Playing, ASaveSurvivesAnOverlayBeingRemovedAndPutBack) {
  bench.bake_overlay("fair", fair);
  SaveBytes save;
  Id spawned;
  {
    ModdedGame game(bench, "base", {"fair"});
    game.go_to(court);
    Scene& scene = game.scene();
    const Entity king = scene.find("king");
    require(scene.find("bard")["songs"].set(3));
    require(scene.find("bard").move_to({60, 0, 60}));
    require(scene.find("tent").destroy());
    require(king["hp"].set(1));
    require(king["holds"].set(PrefabRef<>{id_of("", "lute")}));
    require(king["follows"].set(Ref<>{id_of("main", "bard")}));
    require(king.component("Purse")["coins"].set(12));
    require(game.world().set_layer("lanterns", true));
    spawned = scene.spawn("lute", {.position = court})->id();
    require(scene.find(spawned)["songs"].set(9));
    require(scene.update(0));
    save = game.save();
  }
  save = pass_through({}, pass_through({}, save));

  ModdedGame game(bench, "base", {"fair"});
  EXPECT_EQ(game.scene().restore(save)->loss_count, 0U);
  game.go_to(court);
  Scene& scene = game.scene();
  const Entity king = scene.find("king");
  EXPECT_EQ(scene.find("bard")["songs"].value().as_int(), 3);
  EXPECT_EQ(scene.find("bard").position().x, 60);
  EXPECT_FALSE(scene.find("tent"));
  EXPECT_TRUE(scene.find("lantern"));
  EXPECT_EQ(scene.find(spawned)["songs"].value().as_int(), 9);
  EXPECT_EQ(king["hp"].value().as_int(), 1);
  EXPECT_EQ(king["holds"].value().as_id(), id_of("", "lute"));
  EXPECT_EQ(king["follows"].value().as_id(), id_of("main", "bard"));
  EXPECT_EQ(king.component("Purse")["coins"].value().as_int(), 12);
}

TEST_F(Playing, ASaveSurvivesAnOverlayThatRemovesItsObjects) {
  bench.bake_overlay("grim", "world: grim\nchanges: [{id: jester, remove: true}]");
  ModdedGame game(bench, "base", {});
  game.go_to(court);
  require(game.scene().find("jester/hat")["hp"].set(2));
  ASSERT_TRUE(game.scene().restore(pass_through({"grim"}, game.save())));
  game.go_to(court);
  EXPECT_EQ(game.scene().find("jester/hat")["hp"].value().as_int(), 2);
}

TEST_F(Playing, ASaveThatIsTooLargeWithoutItsOverlayIsRefusedAndNotCut) {
  constexpr int count = 9000;
  std::string crowd = "world: crowd\nobjects:\n";
  for (int index = 0; index < count; ++index) {
    crowd += fmt::format("  - {{id: n{}, type: Npc, position: [50, 0, 50]}}\n", index);
  }
  bench.bake_overlay("crowd", crowd);
  ModdedGame modded(bench, "base", {"crowd"});
  modded.go_to(court);
  for (int index = 0; index < count; ++index) {
    require(modded.scene().find(fmt::format("n{}", index))["hp"].set(index + 10));
  }
  const SaveBytes save = modded.save();

  std::vector<std::byte> larger;
  ModdedGame plain(bench, "base", {});
  ASSERT_EQ(plain.scene().restore(save).status().code(), Code::state_full);
  larger.resize(*plain.scene().state_bytes_for(save));
  ASSERT_TRUE(plain.scene().move_state(larger) && plain.scene().restore(save));
  ASSERT_TRUE(modded.scene().restore(plain.save()));
  modded.go_to(court);
  for (int index = 0; index < count; ++index) {
    ASSERT_EQ(modded.scene().find(fmt::format("n{}", index))["hp"].value().as_int(), index + 10);
  }
}

TEST_F(Playing, AChangedObjectTravelsWithItsNewValuesAndItsNewResource) {
  bench.folder.write("mod/robe.txt", "ermine");
  bench.bake_overlay("mod",
                     "world: mod\nchanges: [{id: king, fields: {name: Cole, skin: robe.txt}}]");
  ModdedGame game(bench, "base", {"mod"});
  game.go_to(court);
  require(game.scene().find("king").move_to_level("cave", {1, 0, 1}));
  require(game.world().load_level("cave"));
  game.go_to({});
  const Entity king = game.scene().find("main:king");
  ASSERT_TRUE(king);
  EXPECT_EQ(king["name"].value().as_string(), "Cole");
  EXPECT_EQ(game.world().resource("robe.txt")->text(), "ermine");
}

TEST_F(Playing, HardRefsReachBothWaysBetweenTheBaseAndAnOverlay) {
  bench.bake_overlay("mod", R"(world: mod
objects:
  - {id: page, type: Npc, position: [450, 0, 50], fields: {needs: hermit}}
changes: [{id: king, fields: {needs: page}}]
)");
  ModdedGame game(bench, "base", {"mod"});
  game.go_to(court);
  EXPECT_TRUE(game.world().find("page") && game.world().find("hermit"));
  game.go_to({250, 0, 50});
  EXPECT_EQ(game.world().objects().count(), 0U);
}

TEST_F(Playing, AnObjectIsMovedByRemovingItAndAddingItAgain) {
  bench.bake_base(replaced(shire, "[50, 0, 50]}", "[50, 0, 50], fields: {needs: hermit}}"));
  bench.bake_overlay("mod", R"(world: mod
objects: [{id: hermit, type: Npc, position: [350, 0, 50]}]
changes: [{id: hermit, remove: true}]
)");
  ModdedGame game(bench, "base", {"mod"});
  game.go_to(court);
  EXPECT_EQ(game.world().find("hermit").position().x, 350);
}

TEST_F(Playing, ALargeOverlayStreamsInItsOwnProvenMemory) {
  const auto memory_for = [&](int cells) {
    std::string text = "world: mod\nobjects:\n";
    for (int cell = 0; cell < cells; ++cell) {
      text += fmt::format("  - {{type: Npc, position: [{}, 0, 50], fields: {{name: {}}}}}\n",
                          100 * cell + 50, std::string(5000, 'x'));
    }
    bench.bake_overlay("mod", text);
    ModdedGame game(bench, "base", {"mod"});
    for (int cell = 0; cell < cells; ++cell) {
      game.go_to({100.0 * cell, 0, 50});
    }
    return game.world().level("main")->pool_memory().capacity;
  };
  EXPECT_EQ(memory_for(200), memory_for(20));
}

TEST_F(Playing, ChangesToEveryCellCostAboutWhatTheyAdd) {
  constexpr int cell_count = 40;
  std::string base =
      "world: shire\ntypes: {Sign: {fields: {text: string}}}\n"
      "layers: {main: {cell_size: 10, load_distance: 10}}\nobjects:\n";
  std::string mod = "world: graffiti\nchanges:\n";
  for (int cell = 0; cell < cell_count; ++cell) {
    base += fmt::format("  - {{id: s{}, type: Sign, position: [{}, 0, 5], fields: {{text: {}}}}}\n",
                        cell, 10 * cell + 5,
                        std::string(static_cast<std::size_t>(20'000 + 700 * cell), 'a'));
    mod += fmt::format("  - {{id: s{}, tags: [a, b, c, d, e, f, g, h]}}\n", cell);
  }
  bench.bake_base(base);
  bench.bake_overlay("graffiti", mod);
  ModdedGame plain(bench, "base", {});
  ModdedGame modded(bench, "base", {"graffiti"});
  for (int cell = 0; cell < cell_count; ++cell) {
    modded.go_to({10.0 * cell + 5, 0, 5});
    EXPECT_TRUE(modded.world().find(fmt::format("s{}", cell)).has_tag("h"));
  }
  plain.go_to({});
  EXPECT_LT(modded.world().memory().capacity, plain.world().memory().capacity + cell_count * 256);
}

TEST_F(Playing, SeveralThreadsReadEditedPagesAtOnce) {
  std::string base =
      replaced(shire, "load_distance: 10", "load_distance: 5000") + "---\nobjects:\n";
  std::string changes = "world: mod\nchanges:\n";
  for (int cell = 0; cell < 40; ++cell) {
    base += fmt::format("  - {{id: n{}, type: Npc, position: [{}, 0, 150]}}\n", cell, 100 * cell);
    changes += fmt::format("  - {{id: n{0}, fields: {{name: name{0}}}}}\n", cell);
  }
  bench.bake_base(base);
  bench.bake_overlay("mod", changes);
  WorkerThread worker;
  ModdedGame game(bench, "base", {"mod"}, {.jobs = &worker, .parallel_jobs = 2});
  game.go_to(court);
  for (int cell = 0; cell < 40; ++cell) {
    EXPECT_EQ(game.world().find(fmt::format("n{}", cell))["name"].as_string(),
              fmt::format("name{}", cell));
  }
}

}  // namespace
}  // namespace worldbake::test
