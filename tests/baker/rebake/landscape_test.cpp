// `Checkout::bake` compares each rebake with a clean one.
#include <gmock/gmock.h>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/test_land.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

/// It has 16 patches, under 4 stand-ins that are under one more.
constexpr std::string_view stacked_world = R"(world: w
types: {T: {fields: {mesh: resource<mesh>}}}
prefabs: {tree: {type: T, fields: {mesh: tree.obj}}}
layers:
  main: {cell_size: 32, load_distance: 40}
  far: {stands_in_for: main, cell_size: 64, load_distance: 200}
  farther: {stands_in_for: far, cell_size: 128, load_distance: 900}
terrain: {ground: {heights: h.r16, size: 128, height: 20, color: c.tga}}
scatter: {wood: {prefab: tree, on: ground, density: 0.05, mask: m.tga}}
instances: {row: {prefab: tree, on: ground, file: row.csv}}
objects: [{type: T, on: ground, position: [10, 0, 10], fields: {mesh: hut.obj}}]
)";

class LandscapeRebakes : public testing::Test, protected Checkout {
 protected:
  LandscapeRebakes() {
    write("world/world.yaml", stacked_world);
    write("world/h.r16", hills(33));
    write("world/c.tga", all_but(99));
    write("world/m.tga", all_but(99));
    write("world/row.csv", "x,z\n5,5\n");
    write("world/tree.obj", ball_obj(3, 4));
    write("world/hut.obj", "mtllib hut.mtl\nusemtl wall\n" + ball_obj(5, 4));
    write("world/hut.mtl", "newmtl wall\nKd 1 0 0\n");
  }

  static std::string all_but(unsigned pixel) {
    return mask_image(32, [&](unsigned x, unsigned y) { return x != pixel || y != pixel; });
  }

  /// How many chunks are built and how many resources are cooked after an edit.
  std::pair<std::size_t, std::size_t> work_after(std::string_view file, std::string_view bytes) {
    bake();
    write(file, bytes);
    const baker::BakeResult result = bake();
    EXPECT_TRUE(result.report.messages.empty());
    return {result.totals.chunks_built, result.totals.resources_cooked};
  }
};

TEST_F(LandscapeRebakes, OneEditCooksOnlyWhatLiesOverIt) {
  using testing::Le;
  using testing::Pair;
  std::string heights = hills(33);
  heights[2 * (33 * 12 + 12) + 1] = 0;
  EXPECT_THAT(work_after("world/h.r16", heights), Pair(Le(3), 3));  // A patch and two stand-ins.
  EXPECT_THAT(work_after("world/c.tga", all_but(12)), Pair(Le(3), 3));
  EXPECT_THAT(work_after("world/m.tga", all_but(12)), Pair(Le(3), 0));
  EXPECT_THAT(work_after("world/row.csv", "x,z\n5,6\n"), Pair(Le(3), 0));
  EXPECT_THAT(work_after("world/world.yaml", replaced(stacked_world, "[10, 0, 10]", "[11, 0, 10]")),
              Pair(Le(3), 2));
  // These are the material, the mesh that reads it, and the two stand-ins.
  EXPECT_THAT(work_after("world/hut.mtl", "newmtl wall\nKd 0 1 0\n"), Pair(0, 4));
}

TEST_F(LandscapeRebakes, FollowEveryOtherEdit) {
  bake();
  std::string text(stacked_world);
  for (const auto& [from, to] : std::vector<std::pair<const char*, const char*>>{
           {"height: 20", "height: [-5, 20]"},
           {" size: 128,", " size: [128, 120], position: [0, 1, 0],"},
           {"load_distance: 200", "load_distance: 200, tolerance: 2"},
           {"load_distance: 900", "load_distance: 900, memory: gpu"},
           {"density: 0.05", "density: 0.05, scale: 2"},
           {"{mesh: tree.obj}}", "{mesh: tree.obj}, scale: 2}"},
           {"layers:", "resource_rules: [{files: c.tga, kind: texture, format: bc1}]\nlayers:"},
           {"stands_in_for: far, ", "stands_in_for: [], "}}) {
    const FileContents before = contents_of(*options.output);
    write("world/world.yaml", text = replaced(text, from, to));
    EXPECT_FALSE(bake().report.failed) << to;
    EXPECT_TRUE(contents_of(*options.output) != before) << to;
  }
  EXPECT_GT(work_after("world/tree.obj", ball_obj(4, 5)).second, 1U);
}

TEST_F(LandscapeRebakes, AreTheSameOnAnyNumberOfThreads) {
  source.workers.threads = 1;
  bake();
  const FileContents alone = contents_of(*options.output);
  std::filesystem::remove_all(*options.output);
  std::filesystem::remove_all(path() / "world/.worldbake");
  source.workers.threads = 4;
  EXPECT_GT(bake().totals.resources_cooked, 40U);
  EXPECT_TRUE(contents_of(*options.output) == alone);
}

TEST_F(LandscapeRebakes, AreSharedOutAmongShards) {
  std::vector<std::size_t> shares;
  for (const unsigned share : {0U, 1U}) {
    baker::BakeOptions own = options;
    own.shard = baker::Shard{share, 2};
    shares.push_back(baker::bake(source, own).totals.resources_cooked);
  }
  EXPECT_THAT(shares, testing::Each(testing::Gt(10)));
  EXPECT_EQ(bake().totals.resources_cooked, 0U);
}

}  // namespace
}  // namespace worldbake::test
