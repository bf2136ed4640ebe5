#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "tests/support/test_land.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

constexpr std::string_view wooded_world = R"(world: w
types: {T: {fields: {mesh: resource<mesh>}}}
prefabs: {tree: {type: T, radius: 0.5, fields: {mesh: tree.obj}}}
layers:
  main: {cell_size: 32, load_distance: 100}
  far: {stands_in_for: main, cell_size: 64, load_distance: 900, tolerance: 0.1}
scatter: {wood: {prefab: tree, area: {min: [0, 0], max: [64, 64]}, density: 1, mask: m.tga, scale: [1, 2]}}
instances: {row: {prefab: tree, file: row.csv}}
)";

class FelledTrees : public testing::Test {
 protected:
  using Numbers = std::set<std::pair<Id, std::uint64_t>>;

  FelledTrees() { scene.go_to({}); }

  static std::string mask_from(unsigned first) {
    return mask_image(8, [&](unsigned x, unsigned /*y*/) { return x >= first; });
  }

  template <class Shape>
  std::vector<Copy> found_in(const Shape& shape) {
    std::vector<Copy> found;
    scene->copies().within(shape, [&](const Copy& copy) { found.push_back(copy); });
    return found;
  }

  static Numbers numbers_of(const std::vector<Copy>& copies) {
    Numbers numbers;
    for (const Copy& copy : copies) {
      numbers.emplace(copy.id.group, copy.id.number);
    }
    return numbers;
  }

  Numbers standing() { return numbers_of(found_in(Sphere{{}, 999})); }

  void fell(const Sphere& around) {
    scene->copies().within(around,
                           [&](const Copy& copy) { require(scene->copies().remove(copy.id)); });
  }

  /// Takes the game as it stands into a new bake.
  void patch(std::string_view source) {
    const SaveBytes save = scene.save();
    scene.rebake(source);
    EXPECT_THAT(scene.restore(save), testing::IsEmpty());
    scene.go_to({});
  }

  TestScene scene{wooded_world,
                  {},
                  {},
                  {{"tree.obj", ball_obj(1, 3)},
                   {"m.tga", mask_from(0)},
                   {"row.csv", "x,y,z\n1,50,1\n2,50,1\n3,50,1\n"}}};
};

TEST_F(FelledTrees, QueriesFindJustTheCopiesThatTheirShapesTouch) {
  const std::vector<Copy> all = copies_in(scene.world());
  std::minstd_rand random(3);
  const auto any = [&](double most) { return most * static_cast<double>(random() % 991) / 991; };
  for (int round = 0; round < 20; ++round) {
    const Position at{any(64), any(1), any(64)};
    const double turn = any(7);
    const Ray ray{at, {std::cos(static_cast<float>(turn)), 0, std::sin(static_cast<float>(turn))}};
    std::vector<Copy> near;
    std::vector<Copy> boxed;
    std::vector<Copy> hit;
    for (const Copy& copy : all) {
      const double x = copy.position.x - at.x;
      const double y = copy.position.y - at.y;
      const double z = copy.position.z - at.z;
      const double radius = 0.5 * copy.scale.x;
      const double along = std::max(x * ray.direction.x + z * ray.direction.z, 0.0);
      std::hypot(x, y, z) <= 5 + radius ? near.push_back(copy) : void();
      std::hypot(x - std::clamp(x, 0.0, 9.0), y, z) <= radius ? boxed.push_back(copy) : void();
      std::hypot(x - along * ray.direction.x, y, z - along * ray.direction.z) <= radius
          ? hit.push_back(copy)
          : void();
    }
    EXPECT_EQ(numbers_of(found_in(Sphere{at, 5})), numbers_of(near));
    EXPECT_EQ(numbers_of(found_in(Box{at, {at.x + 9, at.y, at.z}})), numbers_of(boxed));
    std::vector<Copy> along;
    std::vector<double> distances;
    scene->copies().along(ray, [&](const Copy& copy, double distance) {
      along.push_back(copy);
      distances.push_back(distance);
    });
    EXPECT_EQ(along.size(), hit.size());
    EXPECT_EQ(numbers_of(along), numbers_of(hit));
    EXPECT_TRUE(std::ranges::is_sorted(distances));
  }
}

TEST_F(FelledTrees, AreGoneFromQueriesAndFromWhatIsDrawnNearAndFar) {
  const auto drawn = [&](std::string_view type) {
    std::size_t count = 0;
    std::vector<Mat4> matrices(2000);
    for (const Object object : scene.world().objects(type)) {
      count += scene->copies().unpack(*Instances::view(object), matrices);
    }
    return count;
  };
  const Ray down{{2, 99, 1}, {0, -1, 0}, 60};
  const Copy tree = scene->copies().first_along(down).value();
  const std::uint64_t revision = scene->copies().revision();
  require(scene->copies().remove(tree.id));
  EXPECT_GT(scene->copies().revision(), revision);
  scene.go_to({5000, 0, 0});
  EXPECT_TRUE(scene->copies().is_removed(tree.id));
  scene.go_to({});
  EXPECT_FALSE(scene->copies().first_along(down));
  EXPECT_EQ(drawn("wb.Instances"), 4096U + 2);
  EXPECT_EQ(drawn("wb.StandInInstances"), 4096U + 2);

  scene->copies().put_back(tree.id);
  EXPECT_EQ(scene->copies().first_along(down).value().position, (Position{2, 50, 1}));
  EXPECT_EQ(scene->copies().remove({Id{5}, 0}).code(), Code::not_present);
  EXPECT_EQ(scene->copies().remove({copies_in(scene.world())[9].id.group, 99'999}).code(),
            Code::not_present);
}

TEST_F(FelledTrees, TakeAboutABitEachInASaveAndAlwaysHaveRoom) {
  const std::size_t empty = scene.save().size();
  fell({{9, 0, 9}, 1});
  const SaveBytes few = scene.save();
  const Numbers after_a_few = standing();
  EXPECT_LT(few.size(), empty + 32);
  fell({{}, 999});
  const SaveBytes all = scene.save();
  EXPECT_LT(all.size(), empty + 4096 / 8 + 100);

  scene.restore(few);
  scene.go_to({});
  EXPECT_EQ(standing(), after_a_few);
  scene.restore(all);
  scene.go_to({});
  EXPECT_THAT(standing(), testing::IsEmpty());
  require(scene->reset_chunk("main_1_1"));
  EXPECT_EQ(standing().size(), 1024U);
}

TEST_F(FelledTrees, StayFelledThroughEditsThatTakeThemAwayAndBringThemBack) {
  fell({{30, 0, 30}, 12});
  fell({{2, 50, 1}, 0});
  const Numbers before = standing();
  scene.sources().folder().write("m.tga", mask_from(5));
  scene.sources().folder().write("row.csv", "x,y,z\n3,50,1\n");
  patch(replaced(wooded_world, "density: 1,", "density: 0.2,"));
  EXPECT_TRUE(std::ranges::includes(before, standing()));
  EXPECT_LT(standing().size(), 400U);

  scene.sources().folder().write("m.tga", mask_from(0));
  scene.sources().folder().write("row.csv", "x,y,z\n3,50,1\n2,50,1\n1,50,1\n");
  patch(wooded_world);
  EXPECT_EQ(standing(), before);
}

TEST_F(FelledTrees, StayFelledWhenTheirEntryOrTheirLevelIsRenamed) {
  const auto in_level = [](const std::string& keys) {
    return replaced(wooded_world, "world: w\n", "world: w\n---\n" + keys);
  };
  scene.rebake(in_level("level: dale\n") + "---\nlevel: main\n");
  require(scene.world().load_level("dale"));
  scene.go_to({});
  fell({{30, 0, 30}, 12});
  const std::size_t count = standing().size();
  EXPECT_LT(count, 3700U);
  patch(replaced(in_level("level: main\nwas: dale\n"), "wood: {", "forest: {was: wood, "));
  EXPECT_EQ(standing().size(), count);
}

}  // namespace
}  // namespace worldbake::test
