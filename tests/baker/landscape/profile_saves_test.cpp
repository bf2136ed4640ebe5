// Thinned copies, and saves that go from one profile to another.
#include <gmock/gmock.h>

#include "tests/support/test_land.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view profiled_wood = R"(world: w
types:
  Tree: {fields: {mesh: resource<mesh>}}
  Chest: {fields: {gold: {type: u8, default: 5, saved: true}}}
prefabs:
  pine:
    type: Tree
    fields: {mesh: ball.obj}
    children: [{type: Tree, tags: [detail], fields: {mesh: cone.obj}}]
  fern: {type: Tree, tags: [detail], fields: {mesh: cone.obj}}
layers: {main: {cell_size: 32, load_distance: 900}}
scatter:
  wood: {prefab: pine, density: 0.5, rotation: [0, 360], area: {min: [0, 0], max: [64, 64]}}
  ferns: {prefab: fern, density: 0.25, area: {min: [0, 0], max: [64, 64]}}
objects: [{id: hoard, type: Chest}, {id: purse, type: Chest, tags: [detail]}]
profiles:
  thin: {scatter: {wood: {keep: 0.25}, "*": {keep: 0.5}}}
  bare: {extends: thin, without_tags: [detail]}
  desert: {extends: thin, scatter: {"main:*": {keep: 0}}}
)";

/// That world, baked with a profile and being played.
class PlayedProfile {
 public:
  explicit PlayedProfile(const std::string& profile) {
    sources_.folder().write("ball.obj", ball_obj(1, 4));
    sources_.folder().write("cone.obj", ball_obj(0.5, 3));
    baker::SourceOptions source;
    source.source = sources_.folder().path().string();
    source.profile = profile;
    baker::BakeOptions options;
    options.output = sources_.baked().string();
    totals = baker::bake(source, options).totals;

    const auto take = [](auto result) {
      require(result.status());
      return std::move(*result);
    };
    memory_.resize(take(required_bytes(sources_.files())));
    world = take(World::open(sources_.files(), memory_));
    objects_.resize(take(Scene::required_bytes(*world)).objects);
    scene = take(Scene::open(*world, objects_));
    require(world->load_level("main"));
    world->set_source(0, {});
    require(world->settle());
  }

  SaveBytes save() {
    SaveBytes bytes(scene->save_size());
    require(scene->save(bytes).status());
    return bytes;
  }

  void restore(const SaveBytes& bytes) {
    require(scene->restore(bytes, [](const Loss& loss) { EXPECT_TRUE(loss.is_kept); }).status());
  }

  auto copies() const {
    std::vector<std::tuple<std::uint64_t, std::uint64_t, double, double, float>> all;
    for (const Copy& copy : copies_in(*world)) {
      all.emplace_back(copy.id.group.value, copy.id.number, copy.position.x, copy.position.z,
                       copy.rotation.y);
    }
    std::ranges::sort(all);
    return all;
  }

 private:
  TestWorld sources_{profiled_wood};
  std::vector<std::byte> memory_;
  std::vector<std::byte> objects_;

 public:
  baker::Totals totals;
  std::optional<World> world;
  std::optional<Scene> scene;
};

TEST(ProfiledCopies, AreSomeOfTheWorldsWithTheSameIdsAndPlaces) {
  const auto all = PlayedProfile("").copies();
  const auto thin = PlayedProfile("thin").copies();
  EXPECT_EQ(all.size(), 2048U + 1024U);
  EXPECT_EQ(thin.size(), 512U + 512U);
  EXPECT_TRUE(std::ranges::includes(all, thin));
  EXPECT_EQ(PlayedProfile("desert").copies().size(), 0U);
}

TEST(ProfiledCopies, LackTaggedPrefabsAndTheMeshesOfTaggedChildren) {
  const PlayedProfile bare("bare");
  EXPECT_EQ(bare.copies().size(), 512U);
  for (const Copy& copy : copies_in(*bare.world)) {
    EXPECT_EQ(copy.prefab.id, id_of("", "pine"));
  }
  EXPECT_EQ(bare.totals.resources + 1, PlayedProfile("thin").totals.resources);
}

TEST(ProfiledSaves, GoToAnotherProfileAndComeBackWhole) {
  PlayedProfile whole("");
  const std::vector<Copy> all = copies_in(*whole.world);
  const auto is_felled = [](const Copy& copy) { return copy.id.number % 3 == 0; };
  for (const Copy& copy : all) {
    require(is_felled(copy) ? whole.scene->copies().remove(copy.id) : Status());
  }
  require(whole.scene->find("purse")["gold"].set(1));
  const SaveBytes first = whole.save();

  for (const char* profile : {"thin", "bare", "desert"}) {
    SCOPED_TRACE(profile);
    PlayedProfile other(profile);
    other.restore(first);
    for (const Copy& copy : copies_in(*other.world)) {
      ASSERT_EQ(other.scene->copies().is_removed(copy.id), is_felled(copy));
    }
    require(other.scene->find("hoard")["gold"].set(2));

    PlayedProfile back("");
    back.restore(other.save());
    for (const Copy& copy : all) {
      ASSERT_EQ(back.scene->copies().is_removed(copy.id), is_felled(copy));
    }
    EXPECT_EQ(back.scene->find("purse")["gold"].value().as_int(), 1);
    EXPECT_EQ(back.scene->find("hoard")["gold"].value().as_int(), 2);
  }
}

}  // namespace
}  // namespace worldbake::test
