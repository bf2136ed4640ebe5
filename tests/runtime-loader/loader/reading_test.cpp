#include <cstring>

#include <gmock/gmock.h>

#include "tests/runtime-loader/loader/baked_copy.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view source = R"(
world: harbor
enums: {Key: {brass: 1, iron: 5}}
flags: {Damage: [fire, ice, poison]}
structs:
  Loot: {fields: {item: string, count: {type: u8, default: 1}}}
  Solid: {}
types:
  Thing: {fields: {weight: {type: f32, default: 2.5}}, tags: [thing]}
  Chest:
    extends: Thing
    fields:
      is_open: {type: bool, default: yes}
      depth: {type: i16, default: -3}
      serial: {type: u64, default: 18000000000000000000}
      key: {type: Key, default: iron}
      resists: {type: Damage, default: [ice]}
      size: {type: vec3, default: [1, 2, 3]}
      tint: {type: color, default: "#102030"}
      loot: list<Loot>
      prices: map<i32>
      label: optional<string>
      trap: optional<Loot>
      owner: optional<ref>
      spawns: optional<prefab<Thing>>
      notes: optional<resource<raw>>
resources:
  font: {kind: raw, file: font.bin, resident: true}
prefabs:
  coin: {type: Thing, fields: {weight: 0.25}}
  arrow: {type: Thing, spawnable: true}
  unused: {type: Thing}
objects:
  - id: chest
    type: Chest
    position: [1000000.01, 2, 3]
    rotation: [0, 1, 0, 0]
    scale: 2
    radius: 1.5
    dormant: true
    tags: [wooden]
    components: {Solid: {}, Loot: {item: dust}}
    fields:
      loot: [{item: gem, count: 3}, {item: rope}]
      prices: {sell: 5, buy: 9}
      trap: {item: dart}
      owner: "resident:player"
      spawns: coin
      notes: notes.txt
    children: [{id: lid, type: Thing}]
  - {type: Thing}
---
level: resident
objects: [{id: player, type: Thing, fields: {weight: 80}}]
)";

class Reading : public testing::Test {
 protected:
  World& load() {
    sources.folder().write("notes.txt", "some notes");
    sources.folder().write("font.bin", font);
    return sources.load();
  }

  std::string font = std::string(200'000, 'f') + std::string("\0\xFF", 2);
  TestWorld sources{source};
  World& world = load();
  Object chest = world.find("chest");
};

TEST_F(Reading, ScalarsByName) {
  EXPECT_EQ(chest["weight"].as_double(), 2.5);
  EXPECT_EQ(chest["is_open"].as_bool(), true);
  EXPECT_EQ(chest["depth"].as_int(), -3);
  EXPECT_EQ(chest["serial"].as_uint(), 18'000'000'000'000'000'000U);
  EXPECT_EQ(chest["key"].as_string(), "iron");
  EXPECT_EQ(chest["key"].as_int(), 5);
  EXPECT_EQ(chest["size"].as_vec3(), (Vec3{1, 2, 3}));
  EXPECT_EQ(chest["tint"].as_color(), (Color{16, 32, 48, 255}));
}

TEST_F(Reading, CollectionsByName) {
  EXPECT_EQ(chest["loot"].type_name(), "list<Loot>");
  EXPECT_EQ(chest["loot"].size(), 2U);
  EXPECT_EQ(chest["loot"].at(1)["item"].as_string(), "rope");
  EXPECT_EQ(chest["prices"].name_at(0), "buy");
  EXPECT_EQ(chest["prices"]["sell"].as_int(), 5);
  EXPECT_EQ(chest["resists"]["ice"].as_bool(), true);
  EXPECT_EQ(chest["resists"]["fire"].as_bool(), false);
  EXPECT_EQ(chest["trap"]["item"].as_string(), "dart");
  EXPECT_EQ(chest.fields().size(), 15U);
}

TEST_F(Reading, WhatIsNotThereOrDoesNotFitIsEmpty) {
  EXPECT_FALSE(chest["label"]);
  EXPECT_FALSE(chest["nothing"]["deeper"].at(3).as_int());
  EXPECT_FALSE(chest["loot"].at(2));
  EXPECT_FALSE(chest["prices"]["steal"]);
  EXPECT_FALSE(chest["serial"].as_int());
  EXPECT_FALSE(chest["depth"].as_uint());
  EXPECT_FALSE(chest["weight"].as_string());

  const Object nobody = world.find("nobody");
  EXPECT_STREQ(nobody.status().name(), "not_loaded");
  EXPECT_FALSE(nobody.id() || nobody["weight"] || nobody.component("Loot") || nobody.is("Thing"));
}

TEST_F(Reading, AnObjectsOwnProperties) {
  EXPECT_NEAR(chest.position().x, 1'000'000.01, 0.001);
  EXPECT_EQ(chest.rotation(), (Quat{0, 1, 0, 0}));
  EXPECT_EQ(chest.scale(), (Vec3{2, 2, 2}));
  EXPECT_EQ(chest.radius(), 1.5);
  EXPECT_TRUE(chest.is_dormant() && !world.find("chest/lid").is_dormant());
  EXPECT_TRUE(chest.has_tag("thing") && chest.has_tag("wooden") && !chest.has_tag("iron"));
  EXPECT_TRUE(chest.is("Thing") && !world.find("player").is("Chest"));
  EXPECT_EQ(chest.component("Loot")["item"].as_string(), "dust");
  EXPECT_EQ(chest.component_at(1).type_name(), "Solid");
  EXPECT_FALSE(world.find("player").component("Solid"));
}

TEST_F(Reading, ObjectsAreFoundByIdAndByRef) {
  EXPECT_EQ(chest.id(), id_of("main:chest"));
  EXPECT_EQ(world.find("main:chest/lid").parent(), chest.id());
  EXPECT_EQ(world.find(*chest["owner"].as_id())["weight"].as_double(), 80);
  EXPECT_FALSE(world.find("resident:chest"));
  EXPECT_FALSE(world.find(Id()));
  EXPECT_EQ(world.objects().count(), 4U);
}

TEST_F(Reading, PrefabsAndResourcesLoadWithWhatNamesThem) {
  EXPECT_EQ(world.prefab(*chest["spawns"].as_id())["weight"].as_double(), 0.25);
  EXPECT_EQ(world.resource(*chest["notes"].as_id(), ResourceKind::raw)->text(), "some notes");
  EXPECT_FALSE(world.prefab("unused"));

  world.unload_level();
  EXPECT_FALSE(world.prefab("coin"));
  EXPECT_STREQ(world.resource("notes.txt").status().name(), "not_loaded");
  EXPECT_TRUE(world.prefab("arrow"));
  EXPECT_TRUE(world.resource("font")->text() == font);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(world.resource("font")->bytes.data()) % 16, 0U);
}

TEST_F(Reading, APageReadsTheSameAtAnotherAddress) {
  const auto text_of = [](const Page& page) {
    std::string text;
    for (const Object object : page.objects()) {
      text += describe(object) + '\n';
    }
    return text;
  };
  const Page page(*chest.place().schema, *chest.place().page);
  const std::string before = text_of(page);
  ASSERT_THAT(before, testing::HasSubstr("rope"));

  alignas(Page::alignment) std::byte copy[4096];
  ASSERT_LE(page.bytes().size(), sizeof(copy));
  std::memcpy(copy, page.bytes().data(), page.bytes().size());
  std::memset(const_cast<std::byte*>(page.bytes().data()), 0xDD, page.bytes().size());
  EXPECT_EQ(text_of(page.moved_to(copy)), before);
}

TEST(Lookup, FindsEveryObjectOfAChunkOfManyPages) {
  std::string text =
      "world: w\nsettings: {page_size: 4KiB}\ntypes: {T: {fields: {n: i32}}}\nobjects:";
  for (int number = 0; number < 2000; ++number) {
    text += "\n- {type: T, id: o" + std::to_string(number) +
            ", fields: {n: " + std::to_string(number) + "}}";
  }
  TestWorld sources(text);
  const World& world = sources.load();
  EXPECT_GT(world.level("main")->chunk("main")->page_count(), 4U);
  for (int number = 0; number < 2000; ++number) {
    ASSERT_EQ(world.find("o" + std::to_string(number))["n"].as_int(), number);
  }
}

}  // namespace
}  // namespace worldbake::test
