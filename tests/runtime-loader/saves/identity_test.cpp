// A change in a save lands on the world, level, layer and object that it was made for.
#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view chests =
    "types: {Chest: {fields: {gold: {type: u8, default: 5, saved: true}}}}\n";

std::int64_t gold_in(const Entity& chest) {
  return chest["gold"].value().as_int().value_or(-1);
}

/// Starts afresh on another world, in a folder of its own, and restores a save there.
struct Patched : TestScene {
  Patched(const SaveBytes& save, std::string_view source, const FileContents& files = {})
      : TestScene(source, {}, {}, files), losses(restore(save)) {}

  std::vector<Loss> losses;
};

TEST(Identity, AnotherWorldsSaveIsRefusedUnlessTheWorldWasThat) {
  const std::string rest = std::string(chests) + "objects: [{id: c, type: Chest}]";
  TestScene first("world: alpha\n" + rest);
  ASSERT_TRUE(first->find("c")["gold"].set(0));
  const SaveBytes save = first.save();

  TestScene other("world: beta\n" + rest);
  const Status status = other->restore(save).status();
  EXPECT_EQ(why(status), "wrong_world");
  EXPECT_STREQ(status.subject(), "alpha");
  EXPECT_EQ(gold_in(other->find("c")), 5);
  EXPECT_EQ(gold_in(Patched(save, "world: beta\nwas: alpha\n" + rest)->find("c")), 0);
}

TEST(Identity, ALevelAndALayerCanBeRenamedTogether) {
  const auto world = [](std::string_view level, std::string_view layer, std::string_view was) {
    return fmt::format(
        "world: w\n{}objects: []\nprefabs: {{box: {{type: Chest, spawnable: true}}}}\n---\n{}\n"
        "layers: {{{}: {{enabled: false, was: [{}]}}}}\nobjects: [{{id: c, type: Chest, layer: "
        "{}}}]",
        chests, level, layer, was, layer);
  };
  TestScene first(world("level: cave", "night", ""));
  ASSERT_TRUE(first.world().load_level("cave") && first.world().set_layer("night", true));
  ASSERT_TRUE(first.world().settle() && first->find("c")["gold"].set(0));
  const Id box = first->spawn("box")->id();

  TestScene second(world("level: pit\nwas: cave", "dusk", "night"));
  const Result<Restored> restored = second->restore(first.save());
  ASSERT_TRUE(restored && second.world().load_level(restored->level) && second.world().settle());
  EXPECT_EQ(restored->loss_count, 0U);
  EXPECT_EQ(gold_in(second->find("pit:c")), 0);
  EXPECT_EQ(second->find(box).level_name(), "pit");
}

TEST(Identity, ADocumentsEarlierNameMustBeClearAndFree) {
  const char* const cases[][2] = {
      {"world: w\nlevel: a\nwas: b", "could be the world's or the level's"},
      {"world: w\n---\nwas: b", "needs a 'world' or a 'level'"},
      {"world: w\n---\nlevel: a\nwas: b\n---\nlevel: b", "'b'"},
      {"world: w\nlayers: {a: {was: b}, b: {}}", "'b'"},
  };
  for (const auto& [source, expected] : cases) {
    EXPECT_THAT(TestWorld(source).messages(),
                ElementsAre(testing::AllOf(HasSubstr("error"), HasSubstr(expected))));
  }
}

std::string world_of(std::string_view editor_file) {
  return fmt::format("world: w\n{}include: [{}]", chests, editor_file);
}

FileContents map_with_chest(int number, std::string_view property, std::string_view value) {
  return {{"main.tmx", fmt::format(
                           R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8"
tileheight="8"><objectgroup><object id="{0}" type="Chest"><properties>
<property name="{1}" value="{2}"/></properties></object><object id="99"><properties>
<property name="opens" type="object" value="{0}"/></properties></object></objectgroup></map>)",
                           number, property, value)}};
}

TEST(Identity, AnEditorObjectKeepsItsStateThroughItsOwnIdOrItsEarlierOne) {
  TestScene first(world_of("main.tmx"), {}, {}, map_with_chest(1, "wb_id", " hoard "));
  EXPECT_EQ(first->find("main.99")["opens"].value().as_id(), id_of("main:hoard"));
  ASSERT_TRUE(first->find("hoard")["gold"].set(0));

  Patched redrawn(first.save(), world_of("main.tmx"), map_with_chest(7, "wb_id", "hoard"));
  EXPECT_EQ(gold_in(redrawn->find("hoard")), 0);
  Patched renamed(first.save(), world_of("main.tmx"), map_with_chest(7, "wb_was", "hoard"));
  EXPECT_EQ(gold_in(renamed->find("main.7")), 0);
  EXPECT_THAT(renamed.losses, IsEmpty());
}

/// A glTF scene whose nodes are chests with no names, at these places.
FileContents scene_with_chests(const std::vector<int>& places) {
  std::string roots;
  std::string nodes;
  for (std::size_t index = 0; index < places.size(); ++index) {
    const char* comma = index != 0 ? "," : "";
    roots += fmt::format("{}{}", comma, index);
    nodes += fmt::format(R"({}{{"translation": [{}, 0, 0], "extras": {{"type": "Chest"}}}})", comma,
                         places[index]);
  }
  return {{"main.gltf",
           fmt::format(
               R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [{}]}}], "nodes": [{}]}})",
               roots, nodes)}};
}

std::vector<double> looted_places(TestScene& scene) {
  std::vector<double> places;
  scene->all().where([](auto chest) { return gold_in(chest) == 0; }).for_each([&](auto chest) {
    places.push_back(chest.position().x);
  });
  return places;
}

TEST(Identity, ANumberedGltfNodeIsFollowedOrReportedAndNeverMistaken) {
  TestScene first(world_of("main.gltf"), {}, {}, scene_with_chests({10, 20, 30}));
  ASSERT_TRUE(first->find("#1")["gold"].set(0));

  Patched inserted(first.save(), world_of("main.gltf"), scene_with_chests({5, 10, 20, 30}));
  EXPECT_THAT(looted_places(inserted), ElementsAre(20));
  EXPECT_THAT(inserted.losses, IsEmpty());

  Patched removed(first.save(), world_of("main.gltf"), scene_with_chests({10, 30}));
  EXPECT_THAT(looted_places(removed), IsEmpty());
  EXPECT_THAT(removed.losses, ElementsAre(testing::Field(&Loss::kind, Loss::Kind::object)));
}

TEST(Identity, ASavedInstanceGainsAPatchsChildAndNotOneThatWasDestroyed) {
  const auto world = [](std::string_view children) {
    return fmt::format(
        "world: w\n{}objects: []\nprefabs: {{cart: {{type: Chest, spawnable: true, children: "
        "[{{id: a, type: Chest, tags: [a]}}, {}]}}}}",
        chests, children);
  };
  TestScene first(world(""));
  const Id cart = first->spawn("cart", {{7, 0, 0}})->id();
  const Entity lost = first->all().tagged("a").first();
  const Id lost_id = lost.id();
  ASSERT_TRUE(lost.destroy());

  Patched second(first.save(), world("{id: b, type: Chest, tags: [b], position: [1, 0, 0]}"));
  const Entity gained = second->all().tagged("b").first();
  EXPECT_EQ(second->all().count(), 2U);
  EXPECT_EQ(gained.parent().id(), cart);
  EXPECT_EQ(gained.position().x, 8);
  EXPECT_NE(gained.id(), lost_id);
}

TEST(Identity, AnIdThatWasGivenOutSinceASaveIsNotGivenOutAgain) {
  TestScene scene(arena_with(""));
  const SaveBytes save = scene.save();
  const Id first = scene->spawn("arrow")->id();
  scene.restore(save);
  EXPECT_NE(scene->spawn("arrow")->id(), first);
  EXPECT_EQ(why(scene->find(first)), "destroyed");
}

}  // namespace
}  // namespace worldbake::test
