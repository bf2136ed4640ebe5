#include <functional>

#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"
#include "tests/support/program.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using Kind = Loss::Kind;

auto is_loss(Kind kind, bool is_kept) {
  return testing::AllOf(testing::Field(&Loss::kind, kind), testing::Field(&Loss::is_kept, is_kept));
}

std::string text_of(const Value& value) {
  if (value.kind() == worldbake::Kind::flags || value.kind() == worldbake::Kind::list ||
      value.kind() == worldbake::Kind::structure) {
    std::string text;
    for (std::size_t index = 0; index < value.size(); ++index) {
      const bool is_flag = value.kind() == worldbake::Kind::flags;
      if (!is_flag || *value.at(index).as_bool()) {
        text += (text.empty() ? "" : " ") +
                (is_flag ? std::string(value.name_at(index)) : text_of(value.at(index)));
      }
    }
    return '(' + text + ')';
  }
  if (const auto vector = value.as_vec3()) {
    return fmt::format("{} {} {}", vector->x, vector->y, vector->z);
  }
  return value.as_double() ? fmt::format("{}", *value.as_double())
                           : std::string(value.as_string().value_or("null"));
}

/// Bakes another source, and says whether `diff` finds that this breaks saves.
bool rebake_breaks_saves(TestScene& scene, std::string_view source) {
  const std::filesystem::path& folder = scene.sources().folder().path();
  std::filesystem::remove_all(folder / "old");
  std::filesystem::copy(folder / "baked", folder / "old");
  scene.rebake(source);
  const Outcome outcome =
      run_worldbake(folder, {"diff", "old", "baked", "--fail-on", "save-break"});
  EXPECT_EQ(outcome.exit_code != 0, outcome.errors.find("save break") != std::string::npos);
  return outcome.exit_code != 0;
}

/// A saved field `f` is changed in play, and then declared otherwise.
struct FieldChange {
  const char* before;
  std::function<Status(Property)> edit;
  const char* after;
  const char* expected;
  bool is_lost;
  bool could_lose_another = is_lost;
};

std::string world_with_field(std::string_view field) {
  return fmt::format(R"(world: w
enums:
  Fuel: [petrol, diesel, coal]
  Reordered: [coal, steam, petrol, diesel]
  Renamed: {{petrol: 7, coal: 1, oil: {{value: 3, was: diesel}}}}
  Fewer: [petrol, coal]
flags:
  Damage: [fire, ice, poison]
  Shuffled: [poison, {{name: frost, was: ice}}, fire]
  Milder: [ice, acid]
structs:
  Item: {{fields: {{fuel: {{type: Fuel, default: diesel}}, n: {{type: u8, default: 1}}}}}}
  Richer: {{fields: {{fuel: Reordered, count: {{type: i32, was: n}}, wear: {{type: i32, default: 9}}}}}}
  Poorer: {{fields: {{n: u8}}}}
  Pickier: {{fields: {{fuel: Fewer, n: u8}}}}
types: {{T: {{fields: {{f: {{saved: true, {}}}}}}}}}
objects: [{{id: it, type: T}}])",
                     field);
}

template <class T>
auto set_to(T value) {
  return [value](const Property& field) { return field.set(value); };
}

Status add_two_items(const Property& list) {
  return list.push() && list.push() && list.at(0)["n"].set(5) ? list.at(1)["fuel"].set("coal")
                                                              : Status(Code::damaged);
}

TEST(Rebakes, AFieldKeepsItsValueIfItCanHoldItExactlyAndElseIsAsBaked) {
  const FieldChange changes[] = {
      {"type: u8, default: 1", set_to(200), "type: i64, default: 2", "200", false},
      {"type: i8, default: 1", set_to(-128), "type: f32, default: 2", "-128", false},
      {"type: i64, default: 1", set_to(100), "type: u8, default: 2", "100", false, true},
      {"type: f32, default: 1", set_to(0.25), "type: f64, default: 2", "0.25", false},
      {"type: f64, default: 1", set_to(3.0), "type: i32, default: 2", "3", false, true},
      {"type: u8, default: 1", set_to(9), "type: optional<u16>", "9", false},
      {"type: vec2, default: [0, 0]", set_to(Vec2{1, 2}), "type: vec3, default: [9, 9, 9]", "1 2 0",
       false},
      {"type: i32, default: 1", set_to(300), "type: u8, default: 2", "2", true},
      {"type: i32, default: 1", set_to(-1), "type: u64, default: 2", "2", true},
      {"type: i32, default: 1", set_to(50), "type: i32, default: 2, max: 10", "2", true},
      {"type: i32, default: 1", set_to(16'777'217), "type: f32, default: 2", "2", true},
      {"type: f64, default: 1", set_to(0.1), "type: f32, default: 2", "2", true},
      {"type: f32, default: 1", set_to(0.5), "type: i32, default: 2", "2", true},
      {"type: i32, default: 1", set_to(2), "type: Fuel, default: petrol", "petrol", true},
      {"type: bool, default: no", set_to(true), "type: i32, default: 2", "2", true},
      {"type: optional<u8>, default: 1", set_to(std::nullopt), "type: u8, default: 2", "2", true},
      {"type: string, max_length: 9, default: a", set_to("coal"), "type: Fuel, default: petrol",
       "petrol", true},
      {"type: string, max_length: 9, default: a", set_to("long"),
       "type: string, max_length: 3, default: b", "b", true},
      {"type: Fuel, default: petrol", set_to("diesel"), "type: Reordered, default: coal", "diesel",
       false},
      {"type: Fuel, default: petrol", set_to("diesel"), "type: Renamed, default: petrol", "oil",
       false},
      {"type: Fuel, default: petrol", set_to("diesel"), "type: Fewer, default: petrol", "petrol",
       true},
      {"type: Damage", set_to(3), "type: Shuffled", "(frost fire)", false},
      {"type: Damage", set_to(3), "type: Milder", "(ice)", true},
      {"type: list<Item>, max_length: 2", add_two_items, "type: list<Richer>, max_length: 5",
       "((5 diesel 9) (1 coal 9))", false},
      {"type: list<Item>, max_length: 2", add_two_items, "type: list<Item>, max_length: 1",
       "((diesel 5))", true},
      {"type: list<Item>, max_length: 2", add_two_items, "type: list<Poorer>, max_length: 2",
       "((5) (1))", true},
      {"type: list<Item>, max_length: 2", add_two_items, "type: list<Pickier>, max_length: 2",
       "((coal 1))", true},
      {"type: Item", [](auto item) { return item["n"].set(5); },
       "type: Richer, default: {fuel: steam, count: 0, wear: 4}", "(5 steam 4)", false},
  };
  for (const FieldChange& change : changes) {
    SCOPED_TRACE(fmt::format("{} -> {}", change.before, change.after));
    TestScene scene(world_with_field(change.before));
    ASSERT_TRUE(change.edit(scene->find("it")["f"]));
    const SaveBytes save = scene.save();
    EXPECT_EQ(rebake_breaks_saves(scene, world_with_field(change.after)),
              change.could_lose_another);

    const std::vector<Loss> losses = scene.restore(save);
    EXPECT_EQ(text_of(scene->find("it")["f"].value()), change.expected);
    ASSERT_EQ(losses.size(), change.is_lost ? 1U : 0U);
    EXPECT_TRUE(losses.empty() || (losses[0].kind == Kind::value && losses[0].field == "f" &&
                                   losses[0].object == id_of("main:it")));
  }
}

constexpr std::string_view first = R"(world: w
structs: {Health: {fields: {hp: {type: i32, default: 20, saved: true}}}}
types:
  Chest:
    fields:
      open: {type: bool, default: false, saved: true}
      owner: {type: optional<ref>, saved: true}
    components: {Health: {}}
prefabs:
  crate: {type: Chest, spawnable: true, children: [{id: lid, type: Chest}]}
layers: {night: {enabled: false}}
objects:
  - {id: gone, type: Chest}
  - {id: house, type: Chest, children: [{id: attic, type: Chest, children: [{id: box, type: Chest}]}]}
---
level: other
objects: [{id: far, type: Chest}]
)";

class Rebaking : public testing::Test {
 protected:
  void SetUp() override {
    const Entity box = scene->find("house/attic/box");
    ASSERT_TRUE(scene->find("gone").destroy() && box["open"].set(true));
    ASSERT_TRUE(box.component("Health")["hp"].set(3) &&
                box["owner"].set(Ref<>{id_of("main:house")}));
    crate = scene->spawn("crate")->id();
    const Entity spawned =
        scene->all().where([&](Entity each) { return each.parent().id() == crate; }).first();
    lid = spawned.id();
    ASSERT_TRUE(spawned["open"].set(true) && scene.world().set_layer("night", true));
    save = scene.save();
  }

  std::vector<Loss> restore_after(
      std::initializer_list<std::pair<const char*, const char*>> edits) {
    std::string source(first);
    for (const auto& [from, to] : edits) {
      source = replaced(source, from, to);
    }
    is_break = rebake_breaks_saves(scene, source);
    return scene.restore(save);
  }

  void expect_as_saved(std::string_view name, std::string_view open = "open",
                       std::string_view health = "Health") {
    const Entity box = scene->find(name);
    EXPECT_EQ(box[open].value().as_bool(), true);
    EXPECT_EQ(box.component(health)["hp"].value().as_int(), 3);
    EXPECT_EQ(box["owner"].value().as_id(), box.parent().parent().id());
  }

  TestScene scene{first};
  SaveBytes save;
  Id crate;
  Id lid;
  bool is_break = false;  ///< What `diff` said of the last rebake.
};

TEST_F(Rebaking, ADestroyedChestStaysGoneWhenAnotherIsAddedAboveIt) {
  EXPECT_THAT(restore_after({{"objects:\n", "objects:\n  - {id: added, type: Chest}\n"}}),
              IsEmpty());
  EXPECT_EQ(why(scene->find("gone")), "destroyed");
  EXPECT_TRUE(scene->find("added"));
  expect_as_saved("house/attic/box");
}

TEST_F(Rebaking, EverythingCanBeRenamedWithWas) {
  EXPECT_THAT(restore_after({{"id: house,", "id: home, was: house,"},
                             {"id: box,", "id: trunk, was: box,"},
                             {"open: {", "opened: {was: open, "},
                             {"{Health: {fields", "{Life: {was: Health, fields"},
                             {"  Chest:\n", "  Box:\n    was: Chest\n"},
                             {"crate: {", "barrel: {was: crate, "},
                             {"id: lid,", "id: cap, was: lid,"}}),
              IsEmpty());
  EXPECT_FALSE(is_break);
  expect_as_saved("home/attic/trunk", "opened", "Life");
  EXPECT_EQ(scene->find(lid)["opened"].value().as_bool(), true);
  EXPECT_EQ(scene->find(lid).parent().spawner().id(), id_of("", "barrel"));
}

TEST_F(Rebaking, AnObjectCanMoveToAnotherLevelOrTypeAndAFieldToABase) {
  EXPECT_THAT(
      restore_after(
          {{"  - {id: house,", "---\nlevel: other\nobjects:\n  - {id: house, was: 'main:house',"},
           {"id: box, type: Chest", "id: box, type: Safe"},
           {"  Chest:\n    fields:\n      open: {type: bool, default: false, saved: true}\n",
            "  Safe: {extends: Chest, fields: {a: {type: f64, default: 4, saved: true}}}\n"
            "  Door: {fields: {open: {type: bool, default: false, saved: true}}}\n"
            "  Chest:\n    extends: Door\n    fields:\n"}}),
      IsEmpty());
  EXPECT_FALSE(is_break);
  ASSERT_TRUE(scene.world().load_level("other"));
  expect_as_saved("house/attic/box");
  EXPECT_EQ(scene->find("house/attic/box")["a"].value().as_double(), 4);
}

TEST_F(Rebaking, WhatABakeDoesNotKnowIsReportedAndKeptForOneThatDoes) {
  const std::vector<Loss> losses =
      restore_after({{"id: house,", "id: home,"}, {"crate: {", "barrel: {"}});
  EXPECT_THAT(losses, UnorderedElementsAre(is_loss(Kind::object, true), is_loss(Kind::prefab, true),
                                           is_loss(Kind::prefab, true)));
  EXPECT_EQ(scene->find("home/attic/box")["open"].value().as_bool(), false);
  EXPECT_TRUE(is_break);
  EXPECT_EQ(why(scene->find(crate)), "not_loaded");
  save = scene.save();

  EXPECT_THAT(restore_after({{"open: {", "opened: {"}, {"{Health: {}}", "{}"}}),
              ElementsAre(is_loss(Kind::field, true), is_loss(Kind::field, true),
                          is_loss(Kind::field, true)));
  EXPECT_EQ(scene->find("house/attic/box")["opened"].value().as_bool(), false);
  save = scene.save();

  EXPECT_THAT(restore_after({}), IsEmpty());
  expect_as_saved("house/attic/box");
  EXPECT_EQ(scene->find(lid)["open"].value().as_bool(), true);
}

TEST_F(Rebaking, ALayerOrALevelThatHasGoneIsReported) {
  EXPECT_THAT(restore_after({{"night:", "dusk:"}}), ElementsAre(is_loss(Kind::layer, false)));

  ASSERT_TRUE(scene.world().load_level("other") && scene->spawn("crate"));
  save = scene.save();
  EXPECT_THAT(restore_after({{"level: other", "level: elsewhere"}}),
              UnorderedElementsAre(is_loss(Kind::level, true), is_loss(Kind::level, true),
                                   is_loss(Kind::level, false)));
}

TEST_F(Rebaking, ABakeWithTooLittleRoomRefusesTheSaveAndSaysWhatToRaise) {
  scene.rebake(replaced(first, "structs:", "settings: {state_size: 1}\nstructs:"));
  const Entity chest = scene->find("gone");
  EXPECT_STREQ(scene->restore(save).status().subject(), "settings.state_size");
  EXPECT_TRUE(chest);
}

TEST_F(Rebaking, AStoreOfTheSizeThatASaveAsksForTakesIt) {
  scene.rebake(replaced(first, "structs:", "settings: {state_size: 1}\nstructs:"));
  static std::vector<std::byte> larger;
  larger.resize(*scene->state_bytes_for(save));
  ASSERT_TRUE(scene->move_state(larger));
  EXPECT_THAT(scene.restore(save), testing::IsEmpty());
}

TEST(EarlierNames, OfAnEnumsValueStillBakeWithAWarningAndMayNotBeInUse) {
  const std::string source =
      "world: w\nenums: {E: [a, {name: b, was: c}]}\ntypes: {T: {fields: {e: E}}}\n";
  EXPECT_THAT(TestWorld(source + "objects: [{type: T, fields: {e: c}}]").messages(),
              ElementsAre(testing::HasSubstr("4:33: warning:")));
  for (const char* wrong : {"was: a", "waz: c"}) {
    EXPECT_THAT(TestWorld(replaced(source, "was: c", wrong)).messages(),
                ElementsAre(testing::AllOf(testing::StartsWith("world.yaml:2:"),
                                           testing::HasSubstr("error"))));
  }
}

}  // namespace
}  // namespace worldbake::test
