// Objects that have moved, or been spawned, are loaded by where they stand.
#include <fmt/format.h>

#include "tests/runtime-loader/objects/fixture.hpp"

namespace worldbake::test {
namespace {

using testing::UnorderedElementsAre;

constexpr Position far_north{50, 0, 950};

std::string kennel(std::string_view settings = "{}") {
  return arena_with(fmt::format(R"({}settings: {}
objects:
  - {{id: dog, type: Orc, position: [50, 0, 50], fields: {{stats: {{title: Rex}}}},
     children: [{{id: flea, type: Rock, position: [1, 0, 0]}}, {{type: Rock, tags: [collar]}}]}}
  - {{id: cat, type: Orc, position: [52, 0, 50]}}
  - {{id: hen, type: Orc, position: [54, 0, 50]}}
  - {{id: owl, type: Orc, position: [56, 0, 50]}}
  - {{id: inn, type: Rock, position: [350, 0, 50]}}
---
level: resident
objects: [{{id: player, type: Creature, fields: {{friend: "main:dog"}}}}]
---
level: cave
objects: [{{id: bat, type: Rock}}])",
                                small_cells, settings));
}

struct Pet {
  explicit Pet(const Live<game::Orc>& /*self*/) {}

  int tricks = 0;
};

constexpr Class pets[] = {class_for<game::Orc, Pet>()};

void walk_together(TestScene& scene, const Entity& companion, const Position& to) {
  ASSERT_TRUE(companion.move_to(to));
  scene.go_to(to);
}

TEST(Travellers, KeepTheirHandleStateInstanceAndFamilyAsTheirChunkGoes) {
  TestScene scene(kennel(), {pets});
  scene.go_to(west);
  ASSERT_TRUE(scene->update(0));
  const auto dog = scene->find("dog").as<game::Orc>();
  ASSERT_TRUE(dog.set(&game::Health::hp, 7));
  dog.instance<Pet>()->tricks = 3;
  dog.set_user_word(42);

  for (const Position& place : {east, far_north, west, east}) {
    walk_together(scene, dog, place);
    ASSERT_TRUE(scene->update(0) && dog);
  }
  EXPECT_EQ(why(scene->find("cat")), "not_loaded");
  EXPECT_EQ(*dog.try_get(&game::Health::hp), 7);
  EXPECT_EQ(dog.get(&game::Orc::stats, &game::Stats::title), "Rex");
  EXPECT_EQ(dog.instance<Pet>()->tricks, 3);
  EXPECT_EQ(dog.user_word(), 42U);
  EXPECT_EQ(scene->find("dog/flea").position().x, 351);
  EXPECT_EQ(scene->all().tagged("collar").within(Sphere{east, 1}).first().parent(), dog);
  EXPECT_EQ(scene->usage().travellers.used, 3U);
}

TEST(Travellers, ThatAreLeftBehindAreThereOnReturnAndNotAtHome) {
  TestScene scene(kennel());
  scene.go_to(west);
  const Entity dog = scene->find("dog");
  ASSERT_TRUE(dog.set(&game::Health::hp, 7));
  walk_together(scene, dog, far_north);

  scene.go_to(west);
  EXPECT_FALSE(dog);
  EXPECT_EQ(why(scene->find("dog")), "not_loaded");
  EXPECT_EQ(scene->all().tagged("collar").count(), 0U);

  const SaveBytes save = scene.save();
  for (int round = 0; round < 2; ++round) {
    scene.go_to(far_north);
    EXPECT_EQ(*scene->find("dog").try_get(&game::Health::hp), 7);
    EXPECT_EQ(scene->all().within(Sphere{far_north, 2}).count(), 3U);
    scene.go_to(east);
    scene.restore(save);
  }
}

TEST(Travellers, ThatAreKeptLoadedStayHoweverFarTheSourcesAre) {
  TestScene scene(kennel());
  scene.go_to(west);
  const Entity dog = scene->find("dog");
  ASSERT_TRUE(dog.keep_loaded());
  scene.go_to(far_north);
  EXPECT_TRUE(dog);

  scene.restore(scene.save());
  scene.go_to(far_north);
  ASSERT_TRUE(scene->find("dog").keep_loaded(false));
  scene.go_to(far_north);
  EXPECT_EQ(why(scene->find("dog")), "not_loaded");
}

TEST(Travellers, CanChangeLevelAndRefsToThemHold) {
  TestScene scene(kennel());
  scene.go_to(west);
  EXPECT_EQ(why(scene->find("dog").move_to_level("moon", {})), "unknown_level");
  EXPECT_EQ(why(scene->all().tagged("collar").first().move_to_level("cave", {})), "not_saved");
  ASSERT_TRUE(scene->find("dog").move_to_level("cave", {3, 0, 0}));
  scene.go_to(west);
  EXPECT_EQ(why(scene->find("dog")), "not_loaded");

  ASSERT_TRUE(scene.world().load_level("cave") && scene.world().settle());
  const auto player = scene->find("player").as<game::Creature>();
  const Entity dog = player.resolve(player.get(&game::Creature::friend_));
  EXPECT_EQ(dog.level_name(), "cave");
  EXPECT_EQ(scene->all().in_level("cave").count(), 4U);
  EXPECT_EQ(scene->find("main:dog/flea").position().x, 4);
}

TEST(Travellers, ThatDoNotAllFitAreLoadedNearestFirstAndNoneIsLost) {
  TestScene scene(kennel("{max_travellers: 2}"));
  const auto loaded = [&] {
    std::vector<double> places;
    scene->all<game::Orc>().for_each([&](auto orc) { places.push_back(orc.position().x); });
    return places;
  };
  scene.go_to(west);
  ASSERT_TRUE(scene->find("cat").move_to({310, 0, 50}) && scene->find("hen").move_to(east) &&
              scene->find("owl").move_to({390, 0, 50}));

  scene.go_to({305, 0, 50});
  EXPECT_THAT(loaded(), UnorderedElementsAre(310, 350));
  const Status status = scene->update(0);
  EXPECT_EQ(why(status), "travellers_full");
  EXPECT_STREQ(status.subject(), "settings.max_travellers");

  scene.go_to({395, 0, 50});
  EXPECT_THAT(loaded(), UnorderedElementsAre(350, 390));
  ASSERT_TRUE(scene->find("hen").destroy());
  scene.go_to({395, 0, 50});
  EXPECT_THAT(loaded(), UnorderedElementsAre(310, 390));
  EXPECT_TRUE(scene->update(0));
}

TEST(Travellers, AreBoundedByTheSettingForMovedObjectsWhileAtHome) {
  TestScene scene(kennel("{max_moved: 1, max_travellers: 0}"));
  scene.go_to(west);
  ASSERT_TRUE(scene->find("cat").move_to({60, 0, 60}));
  EXPECT_STREQ(scene->find("hen").move_to({60, 0, 60}).subject(), "settings.max_moved");
  EXPECT_EQ(scene->find("hen").position().x, 54);
}

TEST(SpawnedObjects, SleepFarFromTheSourcesAndOnlyThoseAwakeCount) {
  TestScene scene(kennel("{max_spawned: 2}"));
  std::vector<Id> boxes;
  for (const Position& place : {west, east, far_north}) {
    scene.go_to(place);
    for (int count = 0; count < 2; ++count) {
      const Result<Entity> box = scene->spawn("box", {place});
      ASSERT_TRUE(box && box->set(&game::Chest::gold, boxes.size()));
      boxes.push_back(box->id());
    }
    EXPECT_EQ(why(scene->spawn("box", {place})), "too_many_spawned");
  }
  scene.restore(scene.save());
  scene.go_to(east);
  EXPECT_EQ(why(scene->find(boxes[0])), "not_loaded");
  EXPECT_EQ(*scene->find(boxes[3]).try_get(&game::Chest::gold), 3);
  EXPECT_EQ(scene->usage().spawned.used, 2U);
}

constexpr std::string_view with_resources = R"(world: w
layers: {main: {cell_size: 100, load_distance: 1}}
resource_rules: [{files: "*.tex", kind: raw, memory: gpu}]
types: {Dog: {fields: {bark: resource<raw>, fur: resource<raw>}}, Rock: {}}
objects:
  - {id: dog, type: Dog, position: [50, 0, 50], fields: {bark: bark.txt, fur: fur.tex}}
  - {type: Rock, position: [350, 0, 50]}
)";

struct UploadCounter final : Observer {
  Upload begin_upload(const Resource& /*resource*/) override { return {++begun}; }
  void release(const Resource& /*resource*/) override { ++released; }

  std::uint64_t begun = 0;
  std::uint64_t released = 0;
};

TEST(Travellers, TakeTheirResourcesAlongWithNoGapAndNoSecondUpload) {
  UploadCounter uploads;
  TestScene scene(with_resources, {}, {.observer = &uploads},
                  {{"bark.txt", "woof"}, {"fur.tex", "brown"}});
  scene.go_to(west);
  walk_together(scene, scene->find("dog"), east);
  EXPECT_EQ(scene.world().resource("bark.txt")->text(), "woof");
  EXPECT_EQ(scene.world().resource("fur.tex")->handle, 1U);
  EXPECT_EQ(uploads.released, 0U);

  scene.go_to(far_north);
  EXPECT_EQ(why(scene.world().resource("bark.txt")), "not_loaded");
  EXPECT_EQ(uploads.released, 1U);

  scene.go_to(east);
  EXPECT_TRUE(scene->find("dog"));
  EXPECT_EQ(scene.world().resource("bark.txt")->text(), "woof");
  EXPECT_EQ(scene.world().resource("fur.tex")->handle, 2U);
  EXPECT_LE(scene.world().gpu_memory().peak, scene.world().gpu_memory().capacity);
}

TEST(Travellers, WhoseFileIsMissingAreReportedAndComeAfterARetry) {
  TestScene scene(kennel());
  scene.go_to(west);
  ASSERT_TRUE(scene->find("cat").move_to(far_north));
  scene.go_to(east);
  const std::filesystem::path baked = scene.sources().baked();
  std::filesystem::rename(baked, baked.string() + "_away");
  ASSERT_EQ(scene.world().set_source(0, far_north), Code::ok);
  EXPECT_EQ(why(scene.world().settle()), "file_missing");
  EXPECT_EQ(why(scene->update(0)), "file_missing");

  std::filesystem::rename(baked.string() + "_away", baked);
  scene.world().retry();
  scene.go_to(far_north);
  EXPECT_TRUE(scene->find("cat") && scene->update(0));
}

constexpr std::string_view map_with_an_object =
    R"(<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
<objectgroup><object id="1" x="8" y="8"/></objectgroup></map>)";

TEST(Travellers, GoFromMapToMapOfATiledWorld) {
  TestScene scene("{world: w, settings: {up: z}, include: [main.world]}", {}, {},
                  {{"a.tmx", std::string(map_with_an_object)},
                   {"b.tmx", std::string(map_with_an_object)},
                   {"main.world", R"({"maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
                                               {"fileName": "b.tmx", "x": 5000, "y": 0}]})"}});
  scene.go_to({8, 8, 0});
  const Entity dog = scene->find("a.1");
  for (const double x : {2500, 5010}) {  // The first is on no map.
    walk_together(scene, dog, {x, 8, 0});
    EXPECT_TRUE(dog && !scene->find("a"));
  }
  scene.go_to({8, 8, 0});
  EXPECT_EQ(why(scene->find("a.1")), "not_loaded");
  scene.go_to({4800, 8, 0});
  EXPECT_TRUE(scene->find("b.1") && scene->find("a.1"));
}

}  // namespace
}  // namespace worldbake::test
