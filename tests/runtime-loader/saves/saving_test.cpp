#include "formats/saves/save_file.hpp"
#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/support/allocation_counter.hpp"

namespace worldbake::test {
namespace {

using game::Chest;
using game::Orc;
using testing::IsEmpty;

std::string island() {
  return arena_with(R"(layers:
  main: {cell_size: 100, load_distance: 1, unload_margin: 1}
  night: {enabled: false}
objects:
  - {id: chest, type: Chest, position: [50, 0, 50]}
  - {id: orc, type: Orc, position: [51, 0, 50], dormant: true}
  - {id: rock, type: Rock, position: [52, 0, 50]}
  - {id: far_rock, type: Rock, position: [350, 0, 50]}
  - {id: owl, type: Creature, layer: night}
---
level: resident
objects: [{id: player, type: Orc}]
---
level: cave
objects: [{id: bat, type: Creature}])");
}

class Saving : public testing::Test {
 protected:
  void play() {
    scene.go_to(west);
    const Entity chest = scene->find("chest");
    ASSERT_TRUE(chest["is_open"].set(true) && chest["gold"].set(255) && chest["weight"].set(-0.0));
    ASSERT_TRUE(chest["serial"].set(INT64_MIN) && chest["note"].set("") &&
                chest["label"].set("größe"));
    ASSERT_TRUE(chest["items"].push() && chest["items"].at(0)["runes"].push("afraid"));
    ASSERT_TRUE(chest["tint"].set(Color{1, 2, 3, 4}) && chest["push"].set(Vec2{0.5, -1}));
    ASSERT_TRUE(chest["drops"].set(PrefabRef<>{id_of("", "arrow")}) && chest["code"].reset());
    const Entity orc = scene->find("orc");
    ASSERT_TRUE(orc.wake() && orc["effects"].set(5) && orc["stats"]["level"].set(7));
    ASSERT_TRUE(scene->find("rock").destroy() && scene->find("player").set(&game::Health::hp, 1));
    const auto patrol = scene->spawn("patrol", {{60, 0, 50}})->as<Orc>();
    const Entity dog = patrol.resolve(patrol.get(&Orc::friend_));
    ASSERT_TRUE(dog["mood"].set("angry") && orc["friend"].set(Ref<>{dog.id()}));
    ASSERT_TRUE(scene.world().set_layer("night", true) && scene.world().settle());
  }

  void expect_as_played() {
    scene.go_to(west);
    const auto chest = scene->find("chest").as<Chest>();
    EXPECT_TRUE(chest.get(&Chest::is_open) && chest.get(&Chest::gold) == 255);
    EXPECT_TRUE(std::signbit(chest.get(&Chest::weight)) && chest.get(&Chest::serial) == INT64_MIN);
    EXPECT_TRUE(chest.get(&Chest::note) && chest.get(&Chest::label) == "größe");
    EXPECT_EQ(chest["items"].at(0)["runes"].at(0).value().as_string(), "afraid");
    EXPECT_TRUE(
        (chest.get(&Chest::tint) == Color{1, 2, 3, 4} && chest.get(&Chest::push) == Vec2{0.5, -1}));
    EXPECT_TRUE(chest.get(&Chest::drops) && chest.get(&Chest::code) && !chest.get(&Chest::trap));
    const auto orc = scene->find("orc").as<Orc>();
    EXPECT_TRUE(!orc.is_dormant() && orc.get(&Orc::effects).bits == 5);
    EXPECT_EQ(orc["stats"]["level"].value().as_int(), 7);
    EXPECT_EQ(why(scene->find("rock")), "destroyed");
    EXPECT_EQ(*scene->find("player").try_get(&game::Health::hp), 1);
    const auto dog = orc.resolve(orc.get(&Orc::friend_));
    EXPECT_EQ(dog.get(&Orc::mood), game::Mood::angry);
    EXPECT_EQ(dog.position(), (Position{62, 0, 50}));
    EXPECT_EQ(dog.resolve(dog.get(&Orc::friend_)).position(), (Position{60, 0, 50}));
    EXPECT_EQ(scene->usage().spawned.used, 4U);
    EXPECT_TRUE(scene->find("owl"));
  }

  TestScene scene{island()};
};

TEST_F(Saving, ChangesSurviveTheUnloadingOfTheirChunkAndOfTheirLevel) {
  play();
  scene.go_to(east);
  ASSERT_FALSE(scene->find("chest"));
  expect_as_played();
  ASSERT_TRUE(scene.world().load_level("cave"));
  EXPECT_EQ(scene->all().count(), 2U);
  ASSERT_TRUE(scene.world().load_level("main"));
  expect_as_played();
}

TEST_F(Saving, ASaveHoldsEveryLevelAndCanBeRestoredInAny) {
  play();
  ASSERT_TRUE(scene.world().load_level("cave"));
  const SaveBytes save = scene.save({.game_bytes = detail::bytes_of("score")});

  scene.rebake(island());
  scene.world().unload_level();
  const Result<Restored> restored = scene->restore(save);
  EXPECT_TRUE(restored->level == "cave" && !restored->checkpoint && restored->loss_count == 0);
  EXPECT_EQ(detail::text_of(restored->game_bytes), "score");
  EXPECT_EQ(detail::text_of(*game_bytes_of(save)), "score");
  ASSERT_TRUE(scene.world().load_level("main"));
  expect_as_played();
}

TEST_F(Saving, RestoringUndoesAllThatCameLater) {
  const SaveBytes start = scene.save();
  play();
  const SaveBytes played = scene.save();
  const Entity chest = scene->find("chest");

  EXPECT_THAT(scene.restore(start), IsEmpty());
  ASSERT_TRUE(scene.world().settle());
  EXPECT_FALSE(chest || scene->find("owl"));
  EXPECT_TRUE(scene->find("rock") && scene->find("orc").is_dormant());
  EXPECT_EQ(scene.save().size(), start.size());

  EXPECT_THAT(scene.restore(played), IsEmpty());
  expect_as_played();
}

TEST_F(Saving, HoldsOnlyWhatDiffersFromTheBake) {
  scene.go_to(west);
  constexpr std::size_t bare_size = 48 + 7;  // The header, and the name of the world.
  EXPECT_EQ(scene->save_size(), bare_size);
  const Entity chest = scene->find("chest");
  ASSERT_TRUE(chest["gold"].set(6) && chest["label"].set("new") && chest["label"].set(""));
  EXPECT_EQ(scene->save_size(), bare_size + 22);
  std::byte too_small[bare_size + 21];
  EXPECT_EQ(why(scene->save(too_small)), "out_of_memory");
}

TEST_F(Saving, ACheckpointIsTinyAndKeepsOnlyTheResidentLevel) {
  play();
  const SaveBytes save = scene.save({detail::bytes_of("lives"), id_of("main:far_rock")});
  EXPECT_LT(save.size(), 100U);

  const Result<Restored> restored = scene->restore(save);
  EXPECT_TRUE(restored->checkpoint == id_of("main:far_rock") && restored->level == "main");
  EXPECT_EQ(detail::text_of(restored->game_bytes), "lives");
  EXPECT_EQ(*scene->find("player").try_get(&game::Health::hp), 1);
  EXPECT_TRUE(scene->find("rock"));
  EXPECT_EQ(scene->usage().spawned.used, 0U);
}

TEST_F(Saving, OneSpawnedObjectStaysOneWithTheSameId) {
  scene.go_to(west);
  const Id id = scene->spawn("arrow", {west})->id();
  for (int round = 0; round < 10; ++round) {
    scene.world().unload_level();
    scene.restore(scene.save());
    ASSERT_TRUE(scene.world().load_level("main"));
    scene.restore(scene.save());
    EXPECT_EQ(scene->all<game::Arrow>().count(), 1U);
    EXPECT_EQ(scene->all<game::Arrow>().first().id(), id);
  }
  EXPECT_NE(scene->spawn("arrow")->id(), id);
}

TEST(Wandering, AnObjectIsFoundOnceOnAnotherChunksGroundWhicheverLoadsFirst) {
  const std::string source = replaced(island(), "enums:", "settings: {sources: 2}\nenums:");
  TestScene scene(source);
  scene.go_to(west);
  ASSERT_TRUE(scene->find("chest").move_to({351, 0, 50}));
  const SaveBytes save = scene.save();
  for (const auto& [one, other] : {std::pair(west, east), std::pair(east, west)}) {
    scene.rebake(source);
    scene.restore(save);
    scene.go_to(one);
    scene.world().set_source(1, other);
    ASSERT_TRUE(scene.world().settle());
    EXPECT_EQ(scene->all<Chest>().count(), 1U);
    EXPECT_EQ(scene->all<Chest>().within(Sphere{east, 2}).count(), 1U);
    EXPECT_EQ(scene->all<Chest>().within(Sphere{west, 2}).count(), 0U);
  }
}

TEST(FarFromTheOrigin, TheFractionSurvivesABakeAndASave) {
  TestScene scene(arena_with(
      "objects: [{id: a, type: Rock, position: [1000000.01, 0, 0]}, {id: b, type: Rock}]"));
  ASSERT_TRUE(scene->find("b").move_to({1'000'000.01, 0, 0}) &&
              scene->spawn("arrow", {{1'000'000.01, 0, 0}}));
  scene.restore(scene.save());
  EXPECT_EQ(scene->all().within(Sphere{{1'000'000.01, 0, 0}, 0.001}).count(), 3U);
  EXPECT_EQ(scene->find("b").position().x, 1'000'000.01);
}

TEST_F(Saving, TakesNothingFromTheHeap) {
  play();
  const std::string path = (scene.sources().folder().path() / "slot.sav").string();
  std::byte bytes[2048];

  const AllocationCounter allocations;
  const bool is_done =
      write_save_file(path, *scene->save(bytes)) && scene.world().load_level("cave") &&
      scene->restore(*read_save_file(path, bytes)) && scene.world().load_level("main") &&
      scene.world().settle() && scene->update(1) && scene->find("chest")["gold"].set(255) &&
      scene->all().along(Ray{{0, 0, 50}, {1, 0, 0}}).first();
  EXPECT_EQ(allocations.count(), 0U);
  EXPECT_TRUE(is_done);
  expect_as_played();
}

/// Gives a save that has been tampered with a true checksum.
SaveBytes sealed(SaveBytes save) {
  detail::SaveFile::seal(save);
  return save;
}

TEST_F(Saving, ADamagedSaveIsRefusedAndChangesNothing) {
  play();
  const SaveBytes save = scene.save();
  const Entity chest = scene->find("chest");
  for (std::size_t at = 0; at < save.size(); ++at) {
    ASSERT_EQ(why(scene->restore(std::span(save).first(at))), "file_too_short") << at;
    SaveBytes flipped = save;
    flipped[at] ^= std::byte{0x10};
    const std::string code(why(scene->restore(flipped)));
    if (at < 8) {
      ASSERT_EQ(code, at < 4 ? "not_a_save" : "newer_format") << at;
    } else {
      ASSERT_TRUE(code == "damaged" || code == "file_too_short") << at << ": " << code;
    }
  }
  EXPECT_TRUE(chest);
  EXPECT_EQ(scene.save(), save);
}

// This comes into its own under the sanitizers.
TEST_F(Saving, AHandMadeSaveIsRefusedOrSafeToPlayAndToSaveAgain) {
  play();
  const SaveBytes save = scene.save();
  std::size_t taken = 0;
  for (std::size_t at = 24; at < save.size(); ++at) {
    for (const std::byte change : {std::byte{1}, std::byte{6}, std::byte{0x80}}) {
      SaveBytes changed = save;
      changed[at] ^= change;
      if (scene->restore(sealed(changed))) {
        ++taken;
        static_cast<void>(scene->find("chest")["items"].push());
        EXPECT_TRUE(scene->spawn("arrow") && scene->update(1));
        ASSERT_TRUE(scene->restore(scene.save())) << at;
      }
    }
  }
  EXPECT_GT(taken, 100U);
}

TEST_F(Saving, ItemsThatALaterVersionAddsAreSkipped) {
  play();
  SaveBytes save = scene.save();
  save.insert(save.begin() + 48, {std::byte{200}, std::byte{1}, std::byte{0xFF}});
  EXPECT_THAT(scene.restore(sealed(save)), IsEmpty());
  expect_as_played();
}

// Players' saves outlive every release, so these bytes may never be changed to suit the code.
TEST_F(Saving, OneOfTheFirstVersionStillLoads) {
  constexpr std::string_view digits =
      "57424b530100000075f6925598b37d804f02000000000000e55ef57acb89de4900000000000000000400000000"
      "0000000211e55ef57acb89de493ad46b1e43d4855d010451010000000000505377f6c7d2821dfe0677f6c7d282"
      "1dfe06e55ef57acb89de490000000000000000040000000000004e400000000000000000000000000000494000"
      "00000000000000000000000000803f043b040000000000505377f6c7d2821dfe0679f5a8e581074d42e55ef57a"
      "cb89de4901000000000050530001fa3743801d4d171d074f1bb844365d20fa0429030000000000505377f6c7d2"
      "821dfe06e7366f65ccb5bfd7e55ef57acb89de4901000000000050530003da01ff8ab94b19eb7f790001c8beee"
      "9d1dc3a0af0909afbd9f868a7c6f01b99c44d5c83a250a03808080808080808080010199e94336a47d02210500"
      "00000000000080018eb82d1b9a9d93040e0001f8a1ba604e19fe7a0e010f03d5774ac2cd4e350c0a057468696e"
      "671b1de1e437f2cf120e01075c1852dbcc5898f2f1c4611175330a810201016e6adfb8f8b2cb5f0a076772c3b6"
      "c39f65018e046a4def2103f80a0001eeb933092d0e546b0b020000003f000080bf01c31b13b11442b61702ff01"
      "01f009a1387bb8b9290101011fa2ddcad2cb710606010203040349542242d90347d67c02027dadf3ba33acae4d"
      "338a41271e04dcf50207016e8ff7901851e4130d02a33695a7b10c853319aa4547cdd53add013b8b780c399887"
      "6908040000000000505303094de4d2aef894062401031c65185d9488f027370082e3aaf6e02513eeb977828c3f"
      "fe146d280201";
  SaveBytes save;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    save.push_back(
        static_cast<std::byte>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16)));
  }
  EXPECT_THAT(scene.restore(save), IsEmpty());
  expect_as_played();
}

}  // namespace
}  // namespace worldbake::test
