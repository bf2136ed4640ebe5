#include <cmath>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "formats/hashing/hash.hpp"
#include "tests/baker/world_checks.hpp"
#include "tests/support/gltf_builder.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

const std::string pine_prefab = R"(types: {Tree: {fields: {mesh: resource<mesh>}}}
prefabs: {pine: {type: Tree, fields: {mesh: ball.obj}}}
)";

/// A world of 128 by 128 units with hills, in four cells.
class Copies : public testing::Test {
 protected:
  Copies() {
    sources.folder().write("ball.obj", ball_obj(1, 4));
    sources.folder().write("h.r16", hills(65));
  }

  World& load(const std::string& yaml) {
    sources.folder().write("world.yaml", "world: w\n" + pine_prefab + R"(
layers: {main: {cell_size: 64, load_distance: 900}}
terrain: {ground: {heights: h.r16, size: 128, height: 30}}
)" + yaml);
    World& world = sources.load();
    world.set_source(0, {});
    require(world.settle());
    return world;
  }

  std::vector<Copy> scatter(const std::string& keys) {
    return copies_in(load("scatter: {wood: {prefab: pine, " + keys + "}}"));
  }

  static auto facts_of(const std::vector<Copy>& copies) {
    std::vector<std::tuple<std::uint64_t, std::uint64_t, double, double, double, float, float>> all;
    all.reserve(copies.size());
    for (const auto& [id, prefab, at, turn, scale] : copies) {
      all.emplace_back(id.group.value, id.number, at.x, at.y, at.z, turn.y, scale.x);
    }
    return all;
  }

  TestWorld sources{""};
};

TEST_F(Copies, AreScatteredEvenlyOnTheGroundWithinTheirRanges) {
  const World& world = load(
      "scatter: {wood: {prefab: pine, on: ground, density: 0.5, rotation: [0, 90], scale: [2, "
      "3]}}");
  const std::vector<Copy> copies = copies_in(world);
  EXPECT_EQ(copies.size(), 8192U);
  std::array<int, 64> squares{};
  for (const Copy& copy : copies) {
    ++squares.at(static_cast<std::size_t>(copy.position.x / 16) * 8 +
                 static_cast<std::size_t>(copy.position.z / 16));
    EXPECT_NEAR(copy.position.y, ground_at(*world.level("main"), copy.position)->position.y, 0.003);
    EXPECT_TRUE(copy.scale.x >= 2 && copy.scale.x <= 3 && copy.scale.x == copy.scale.z);
    EXPECT_TRUE(copy.rotation.x == 0 && copy.rotation.y >= 0 && copy.rotation.y < 0.72);
    EXPECT_EQ(copy.prefab.id, id_of("", "pine"));
  }
  EXPECT_THAT(squares, testing::Each(128));
}

// If this fails, every save has lost track of which copies were removed.
TEST_F(Copies, AreScatteredToTheSameBitsOnEveryMachine) {
  std::uint64_t hash = 0;
  for (const Copy& copy : scatter("area: {min: [-9, 0], max: [70, 40]}, density: 0.3, seed: 4, "
                                  "rotation: [0, 360], scale: [0.5, 2]")) {
    hash =
        detail::hash_numbers({hash, copy.id.group.value, copy.id.number,
                              std::bit_cast<std::uint64_t>(copy.position.x + 99 * copy.position.z),
                              std::bit_cast<std::uint32_t>(copy.rotation.y),
                              std::bit_cast<std::uint32_t>(copy.scale.x)});
  }
  EXPECT_EQ(hash, 15'368'555'383'643'906'185U);
}

TEST_F(Copies, StayAsTheyAreWhenAMaskOrTheDensityChanges) {
  const std::string keys = "on: ground, rotation: [0, 360], scale: [1, 2], mask: m.tga, density: ";
  sources.folder().write("m.tga", mask_image(16, [](auto, auto) { return true; }));
  std::vector<Copy> all = scatter(keys + "0.2");
  const FileContents before = contents_of(sources.baked());
  EXPECT_TRUE(std::ranges::includes(facts_of(all), facts_of(scatter(keys + "0.1"))));

  sources.folder().write("m.tga", mask_image(16, [](auto x, auto y) { return x != 2 || y != 9; }));
  const std::vector<Copy> masked = scatter(keys + "0.2");
  EXPECT_GT(std::erase_if(all,
                          [](const Copy& copy) {
                            return std::floor(copy.position.x / 8) == 2 &&
                                   std::floor(copy.position.z / 8) == 9;
                          }),
            9U);
  EXPECT_EQ(facts_of(masked), facts_of(all));
  EXPECT_EQ(std::ranges::count_if(contents_of(sources.baked()),
                                  [&](const auto& file) {
                                    return file.first.ends_with(".wbc") &&
                                           !before.contains(file.first);
                                  }),
            1);
}

TEST_F(Copies, KeepToTheirSlopesAndHeightsAndCanLeanWithTheGround) {
  const World& world = load(
      "scatter: {wood: {prefab: pine, on: ground, density: 0.3, slope: [10, 25], height: [9, 20], "
      "align: 1}}");
  const std::vector<Copy> copies = copies_in(world);
  EXPECT_GT(copies.size(), 300U);
  for (const Copy& copy : copies) {
    const auto [position, normal] = *ground_at(*world.level("main"), copy.position);
    EXPECT_TRUE(position.y >= 9 && position.y <= 20 && normal.y <= 0.9849 && normal.y >= 0.9063);
    const Vec3 up = move_point(matrix_of({{}, copy.rotation}), {0, 1, 0});
    EXPECT_GT(up.x * normal.x + up.y * normal.y + up.z * normal.z, 0.9997);
  }
}

TEST_F(Copies, UnpackIntoMatricesAroundAnyOrigin) {
  const World& world =
      load("scatter: {wood: {prefab: pine, on: ground, density: 0.01, rotation: 90, scale: 2}}");
  for (const Object object : world.objects("wb.Instances")) {
    const Instances instances = *Instances::view(object);
    EXPECT_EQ(instances.name(), "wood");
    EXPECT_FLOAT_EQ(instances.radius(), 2);
    EXPECT_TRUE(Mesh::view(world.resource(instances.mesh_at(0).mesh)));
    std::vector<Mat4> matrices(99);
    ASSERT_EQ(instances.unpack(matrices, {100, 0, 0}, 3), instances.count() - 3);
    const Vec3 moved = move_point(matrices[1], {0, 0, 1});
    EXPECT_NEAR(moved.x, instances.at(4).position.x - 100 + 2, 0.01);
    EXPECT_NEAR(moved.z, instances.at(4).position.z, 0.01);
    EXPECT_EQ(instances.unpack(std::span(matrices).first(2)), 2U);
  }
  EXPECT_EQ(Terrain::view(*world.objects("wb.Instances").begin()).status().code(),
            Code::wrong_type);
}

TEST_F(Copies, KeepNeitherTheirPrefabNorItsArtLoaded) {
  World& world = load("scatter: {wood: {prefab: pine, on: ground, density: 0.01}}");
  EXPECT_TRUE(world.resource("ball.obj", ResourceKind::mesh));
  world.set_source(0, {5000, 0, 0});
  require(world.settle());
  EXPECT_FALSE(world.resource("ball.obj", ResourceKind::mesh));
}

TEST_F(Copies, ComeFromATableToWithinAStepAndInAFewBytesEach) {
  std::minstd_rand random(5);
  const auto up_to = [&](double most) {
    return most * static_cast<double>(random() % 9973) / 9973;
  };
  std::vector<std::array<double, 5>> rows(5000);
  std::string table = "x,y,z,rotation,scale\n";
  for (auto& row : rows) {
    row = {up_to(63), up_to(50), up_to(63), up_to(179), 0.5 + up_to(2)};
    table += fmt::format("{},{},{},{},{}\n", row[0], row[1], row[2], row[3], row[4]);
  }
  sources.folder().write("t.csv", table);
  load("");
  const auto stored_bytes = [&] {
    std::size_t bytes = 0;
    for (const auto& [name, contents] : contents_of(sources.baked())) {
      bytes += name.ends_with(".wbc") ? contents.size() : 0;
    }
    return bytes;
  };
  const std::size_t without = stored_bytes();
  const World& world = load("instances: {rocks: {prefab: pine, file: t.csv}}");
  const std::vector<Copy> copies = copies_in(world);
  ASSERT_EQ(copies.size(), rows.size());
  EXPECT_LE(stored_bytes() - without, 10 * rows.size());
  EXPECT_LE((*world.objects("wb.Instances").begin())["copies"]["bytes"].size(), 16 * rows.size());
  for (const auto& row : std::span(rows).first(200)) {
    const Copy nearest = std::ranges::min(copies, {}, [&](const Copy& copy) {
      return std::hypot(copy.position.x - row[0], copy.position.y - row[1],
                        copy.position.z - row[2]);
    });
    EXPECT_NEAR(nearest.position.x, row[0], 0.0005);
    EXPECT_NEAR(nearest.position.y, row[1], 0.0005);
    EXPECT_NEAR(std::abs(nearest.rotation.y), std::sin(row[3] * std::numbers::pi / 360), 0.001);
    EXPECT_NEAR(nearest.scale.y / row[4], 1, 0.002);
  }
}

TEST_F(Copies, FromATableKeepTheirIdsInAnyOrder) {
  const std::string entry = "instances: {rocks: {prefab: pine, file: t.csv, on: ground}}";
  sources.folder().write("t.csv", "x,y,z\n1,0,2\n70,0,3\n1,5,2\n");
  const auto before = facts_of(copies_in(load(entry)));
  sources.folder().write("t.csv", "Z;X;Y\r\n2;1;5\r\n3;70;0\r\n2;1;0");
  EXPECT_EQ(facts_of(copies_in(load(entry))), before);
  EXPECT_EQ(before.size(), 3U);
}

TEST_F(Copies, ComeFromTheGpuInstancesOfAGltfFile) {
  Gltf gltf(R"({"nodes": [{"name": "rocks", "mesh": 0, "translation": [100, 0, 0]}]})");
  gltf.triangle();
  gltf.root["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", gltf.floats({1, 2, 3, 4, 5, 6}, 3)},
      {"SCALE", gltf.floats({1, 1, 1, -2, 3, 4}, 3)}};
  sources.folder().write("g.glb", gltf.glb());
  const std::vector<Copy> copies = copies_in(load("instances: {a: {prefab: pine, file: g.glb}}"));
  ASSERT_EQ(copies.size(), 2U);
  EXPECT_EQ(copies[0].position, (Position{101, 2, 3}));
  EXPECT_EQ(copies[1].position, (Position{104, 5, 6}));
  EXPECT_EQ(copies[1].scale, (Vec3{-2, 3, 4}));
}

TEST(CopiesEntry, SaysWhatIsWrongWithIt) {
  const Sources files{{"ball.obj", ball_obj(1, 2)}, {"t.csv", "x,z\n1,2\n"}};
  const std::string square = "prefab: pine, area: {min: [0, 0], max: [9, 9]}, ";
  for (const auto& [entry, text] : std::vector<std::pair<std::string, std::string>>{
           {"»{prefab: pine, density: 1}", "needs an 'area', or a terrain"},
           {"{prefab: »pien, area: {min: [0, 0], max: [9, 9]}, density: 1}", "did you mean 'pine'"},
           {"{prefab: pine, area: »{min: [0, 9], max: [9, 9]}, density: 1}", "is empty"},
           {"{" + square + "density: »-1}", "0 or more"},
           {"{" + square + "density: »1e6}", "past the limit of 4,194,304"},
           {"{prefab: pine, area: {min: [0, 0], max: [6e4, 6e4]}, density: »1}", "of 268,435,456"},
           {"{" + square + "density: 1, slope: »30}", "[least, most]"},
           {"{" + square + "density: 1, mask: »t.csv}", "cannot read the image"}}) {
    expect_messages(fmt::format("{}scatter: {{wood: {}}}", pine_prefab, entry), {text}, files);
  }
  expect_messages(pine_prefab + "instances: {a: {prefab: pine, file: t.csv}}",
                  {"copies have only the columns"},
                  {{"ball.obj", ball_obj(1, 2)}, {"t.csv", "x,z,id\n1,2,»b\n"}});
  expect_messages(pine_prefab + "instances: {a: {prefab: pine, file: t.csv, node: »n}}",
                  {"only for a glTF file"}, files);
}

}  // namespace
}  // namespace worldbake::test
