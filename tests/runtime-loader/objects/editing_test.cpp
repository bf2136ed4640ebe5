#include <limits>

#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

using game::Chest;
using game::Item;
using game::Orc;

constexpr std::string_view objects = R"(objects:
  - {id: orc, type: Orc, fields: {stats: {title: Chief}, aim: {pitch: 2}}}
  - {id: twin, type: Orc, fields: {stats: {title: Chief}, aim: {pitch: 2}}}
  - {id: chest, type: Chest, fields: {label: old, items: [{name: rope}, {name: gem, runes: [angry]}]}}
  - {type: Creature}
)";

class Editing : public testing::Test {
 protected:
  TestScene scene{arena_with(objects)};
  Live<Orc> orc = scene->find("orc").as<Orc>();
  Live<Chest> chest = scene->find("chest").as<Chest>();
};

TEST_F(Editing, ChangesOneObjectAndNoPage) {
  const Live<Orc> copy = orc;
  ASSERT_TRUE(orc.set(&Orc::mood, game::Mood::afraid) && orc.set(&game::Health::hp, 3));
  ASSERT_TRUE(orc[&Orc::stats][&game::Stats::level].set(9) && orc["aim"]["yaw"].set(0.1));

  EXPECT_EQ(copy.get(&Orc::mood), game::Mood::afraid);
  EXPECT_EQ(copy.get(&Orc::stats, &game::Stats::level), 9);
  EXPECT_EQ(copy.get(&Orc::stats, &game::Stats::title).view(), "Chief");
  EXPECT_TRUE(copy.get(&Orc::aim).yaw == 0.1F && copy.get(&Orc::aim).pitch == 2);
  EXPECT_EQ(copy.component("Health")["hp"].value().as_int(), 3);
  EXPECT_EQ(copy["stats"]["level"].value().as_int(), 9);

  EXPECT_EQ(orc.spawner()->mood, game::Mood::calm);
  EXPECT_EQ(*scene->find("twin").try_get(&game::Health::hp), 20);
  EXPECT_EQ(chest.try_get(&game::Health::hp), nullptr);
}

TEST_F(Editing, IsSeenLaterInTheQueryThatMakesIt) {
  int angry = 0;
  scene->all<Orc>().for_each([&](const Live<Orc>& each) {
    ASSERT_TRUE(orc.set(&Orc::mood, "angry") && scene->find("twin").set(&Orc::mood, 1));
    angry += each.get(&Orc::mood) == game::Mood::angry ? 1 : 0;
  });
  EXPECT_EQ(angry, 2);
}

TEST_F(Editing, StringsListsAndOptionals) {
  ASSERT_TRUE(chest.set(&Chest::label, "twelve bytes") && chest.set(&Chest::note, ""));
  ASSERT_TRUE(chest[&Chest::items].push() && chest[&Chest::items].erase(0));
  ASSERT_TRUE(chest[&Chest::items].at(0)[&Item::runes].push(game::Mood::afraid));
  ASSERT_TRUE(chest[&Chest::trap].reset() && chest[&Chest::trap][&Item::count].set(4));
  ASSERT_TRUE(chest[&Chest::code].push(-7) && chest[&Chest::code].push(8));

  EXPECT_STREQ(chest.get(&Chest::label).c_str(), "twelve bytes");
  EXPECT_EQ(chest.get(&Chest::note).value_or("null"), "");
  const List<Item>& items = chest.get(&Chest::items);
  ASSERT_EQ(items.size(), 2U);
  EXPECT_TRUE(items[0].name == "gem" && items[1].name == "thing" && items[1].count == 1);
  EXPECT_THAT(items[0].runes.view(), testing::ElementsAre(game::Mood::angry, game::Mood::afraid));
  EXPECT_EQ(chest.get(&Chest::trap)->count, 4);
  EXPECT_THAT(chest.get(&Chest::code)->view(), testing::ElementsAre(-7, 8));

  ASSERT_TRUE(chest.set(&Chest::trap, std::nullopt) && chest[&Chest::items].reset());
  EXPECT_TRUE(!chest.get(&Chest::trap) && chest.get(&Chest::items).empty());
}

TEST_F(Editing, ThatDoesNotFitIsRefusedAndChangesNothing) {
  const std::pair<const char*, Status> cases[] = {
      {"not_saved", orc.set(&Orc::speed, 2)},
      {"not_saved", orc["stats"]["title"].set("King")},
      {"not_saved", orc["stats"].reset()},
      {"not_saved", orc["nothing"].set(1)},
      {"not_present", orc["nothing"]["deeper"].set(1)},
      {"not_present", chest.set(&game::Health::hp, 1)},
      {"not_present", chest["items"].at(2)["count"].set(1)},
      {"not_present", chest["items"].erase(2)},
      {"not_present", chest["trap"]["count"].set(1)},
      {"wrong_type", chest.set(&Orc::mood, 1)},
      {"wrong_type", chest.set(&Chest::gold, "many")},
      {"wrong_type", chest.set(&Chest::is_open, 1)},
      {"wrong_type", chest.set(&Chest::label, std::nullopt)},
      {"wrong_type", chest.set(&Chest::push, Vec3())},
      {"wrong_type", chest["gold"].push()},
      {"wrong_type", chest["code"].push("text")},
      {"wrong_type", orc["aim"][&Item::count].set(1)},
      {"out_of_range", chest.set(&Chest::gold, 256)},
      {"out_of_range", chest.set(&Chest::gold, -1)},
      {"out_of_range", chest.set(&Chest::gold, 1.5)},
      {"out_of_range", chest.set(&Chest::serial, std::numeric_limits<std::uint64_t>::max())},
      {"out_of_range", chest.set(&Chest::weight, 1000.5)},
      {"out_of_range", chest.set(&Chest::weight, std::nan(""))},
      {"out_of_range", chest.set(&Chest::push, Vec2{0, 2})},
      {"out_of_range", chest.set(&Chest::label, "thirteen long")},
      {"out_of_range", chest.set(&Chest::drops, PrefabRef<>{id_of("", "grunt")})},
      {"out_of_range", chest["items"].at(0)["count"].set(0)},
      {"out_of_range", orc["aim"]["yaw"].set(1e300)},
      {"out_of_range", orc.set(&game::Health::hp, 101)},
      {"out_of_range", orc.set(&Orc::mood, "sleepy")},
      {"out_of_range", orc.set(&Orc::mood, 3)},
      {"out_of_range", orc.set(&Orc::effects, 8)},
      {"out_of_range", orc.move_to({0, HUGE_VAL, 0})},
  };
  for (const auto& each : cases) {
    EXPECT_EQ(why(each.second), each.first) << "case " << &each - cases;
  }
  EXPECT_EQ(scene->usage().state.used, 0U);
  ASSERT_TRUE(chest["items"].push());
  EXPECT_STREQ(chest["items"].push().subject(), "items");
}

TEST_F(Editing, BackToWhatWasBakedLeavesNoRecord) {
  ASSERT_TRUE(chest.set(&Chest::gold, 6) && chest["items"].erase(0) && chest.move_to({1, 0, 0}));
  ASSERT_TRUE(chest.set(&Chest::gold, 5) && chest["items"].revert() && chest.move_to({}));
  EXPECT_EQ(scene->usage().state.used, 0U);
  EXPECT_EQ(chest.get(&Chest::items).size(), 2U);
}

TEST_F(Editing, SceneryLastsOnlyWhileItIsLoaded) {
  const auto scenery = [&] {
    return scene->all<game::Creature>().where([](Entity each) { return !each.id(); }).first();
  };
  const std::size_t bare_size = scene->save_size();
  ASSERT_TRUE(scenery().set(&Orc::mood, "angry") && scenery().move_to({5, 0, 0}));
  EXPECT_EQ(scenery().get(&Orc::mood), game::Mood::angry);
  EXPECT_EQ(scene->save_size(), bare_size);

  ASSERT_TRUE(scene.world().load_level("main"));
  EXPECT_EQ(scenery().get(&Orc::mood), game::Mood::calm);
  EXPECT_EQ(scene->usage().state.used, 0U);
}

TEST(StateSize, WhenItRunsOutEditsFailAndUnloadsDoNot) {
  TestScene scene(arena_with("settings: {state_size: 120}\n" + std::string(objects) +
                             "  - {id: cart, type: Rock, children: [{id: load, type: Rock}]}"));
  EXPECT_STREQ(scene->find("chest")["gold"].set(1).subject(), "settings.state_size");
  EXPECT_TRUE(scene->find("cart").destroy()) << "that takes no room";
  ASSERT_TRUE(scene->find("orc").move_to({1, 0, 0}));
  EXPECT_EQ(why(scene->find("twin").move_to({1, 0, 0})), "state_full");
  EXPECT_EQ(scene->find("twin").position(), Position());

  ASSERT_TRUE(scene.world().load_level("main"));
  EXPECT_EQ(scene->find("orc").position(), (Position{1, 0, 0}));
  EXPECT_EQ(scene->all<game::Rock>().count(), 0U);
}

TEST(StateSize, ByDefaultHoldsEverySavedFieldAnd4096MoreObjects) {
  std::string source = "settings: {max_spawned: 20}\nobjects:\n";
  for (int number = 0; number < 4096 + 30; ++number) {
    source += "- {id: o" + std::to_string(number) +
              (number < 30 ? ", type: Chest}\n" : ", type: Rock}\n");
  }
  TestScene scene(arena_with(source));
  while (scene->spawn("box")) {
  }
  scene->all().for_each([](const Entity& each) {
    ASSERT_TRUE(each.move_to({1, 0, 0}));
    ASSERT_TRUE(!each.as<Chest>() || each["label"].set("twelve bytes"));
  });
  EXPECT_EQ(scene->all().within(Sphere{{1, 0, 0}, 0}).count(), 4096U + 30 + 20);
  EXPECT_THAT(scene.restore(scene.save()), testing::IsEmpty());
}

TEST(StateSize, GapsAreClosedEvenUnderTheTextThatIsBeingCopied) {
  TestScene measured(arena_with(""));
  ASSERT_TRUE((*measured->spawn("box"))["gold"].set(1));
  TestScene scene(arena_with(
      "settings: {state_size: " + std::to_string(2 * measured->usage().state.used) + "}"));
  Live<Chest> older = scene->spawn("box")->as<Chest>();
  ASSERT_TRUE(older.set(&Chest::label, "passed on"));
  for (int round = 0; round < 5; ++round) {
    const Live<Chest> newer = scene->spawn("box")->as<Chest>();
    ASSERT_TRUE(newer.set(&Chest::label, older.get(&Chest::label)) && older.destroy());
    older = newer;
  }
  EXPECT_EQ(older.get(&Chest::label).view(), "passed on");
}

TEST(SavedFields, ThatCouldTakeMoreThanTheLimitAreRefused) {
  TestWorld sources(
      "world: w\ntypes: {A: {fields: {a: {type: list<f64>, max_length: 4000000000, saved: "
      "true}}}}");
  EXPECT_THAT(sources.messages(), testing::ElementsAre(testing::HasSubstr("lower a max_length")));
}

TEST(SavedLists, OfDeepStructsGetTheirDefaultsInLinearTime) {
  std::string source = "world: w\nstructs:\n  S0: {fields: {n: {type: u8, default: 7}}}\n";
  for (int depth = 1; depth <= 50; ++depth) {
    source += fmt::format("  S{}: {{fields: {{s: S{}}}}}\n", depth, depth - 1);
  }
  TestScene scene(source +
                  "types: {T: {fields: {all: {type: list<S50>, max_length: 1, saved: "
                  "true}}}}\nobjects: [{id: o, type: T}]");
  ASSERT_TRUE(scene->find("o")["all"].push());
  Value value = scene->find("o")["all"].at(0).value();
  while (value["s"]) {
    value = value["s"];
  }
  EXPECT_EQ(value["n"].as_int(), 7);
}

TEST(SavedLists, TakeTextThatMakingRoomForThemMoves) {
  for (int size = 400; size < 640; size += 16) {
    TestScene scene(fmt::format(R"(world: w
settings: {{state_size: {}}}
enums: {{Mood: [calm, angry]}}
types:
  Sign: {{fields: {{text: {{type: string, default: "", max_length: 100, saved: true}}}}}}
  Diary: {{fields: {{moods: {{type: list<Mood>, max_length: 50, saved: true}}}}}}
objects: [{{id: gone, type: Sign}}, {{id: sign, type: Sign}}, {{id: diary, type: Diary}}])",
                                size));
    ASSERT_TRUE(scene->find("gone")["text"].set("x") && scene->find("sign")["text"].set("angry"));
    ASSERT_TRUE(scene->find("gone")["text"].revert());
    const Property moods = scene->find("diary")["moods"];
    ASSERT_EQ(why(moods.push(*scene->find("sign")["text"].value().as_string())), "ok") << size;
    EXPECT_EQ(moods.at(0).value().as_string(), "angry");
  }
}

}  // namespace
}  // namespace worldbake::test
