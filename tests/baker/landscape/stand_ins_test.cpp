#include <cmath>

#include <gmock/gmock.h>

#include "tests/baker/world_checks.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

/// Only the stand-ins are loaded.
class StandIns : public testing::Test {
 protected:
  const World& load(const std::string& yaml) {
    sources.folder().write("tower.obj", "mtllib m.mtl\nusemtl red\n" + ball_obj(10, 24));
    sources.folder().write("m.mtl", "newmtl red\nKd 1 0 0\nnewmtl skin\nKd 1 1 1\nmap_Kd blue.tga");
    sources.folder().write("tree.obj", "mtllib m.mtl\nusemtl skin\nvt 0 0\n" + ball_obj(2, 12));
    sources.folder().write("pebble.obj", ball_obj(0.2, 4));
    sources.folder().write("blue.tga", square_image(4, [](auto, auto) {
                             return Color{0, 0, 255, 255};
                           }));
    sources.folder().write("h.r16", raw_heights(129, [](auto x, auto /*y*/) { return 99 * x; }));
    sources.folder().write("world.yaml", R"(world: w
types: {T: {fields: {mesh: resource<mesh>}}}
layers:
  main: {cell_size: 64, load_distance: 10}
  far: {stands_in_for: main, cell_size: 128, load_distance: 5000, tolerance: 1}
)" + yaml);
    World& world = sources.load();
    world.set_source(0, {-999, 0, 0});
    require(world.settle());
    return world;
  }

  static Mesh merged_mesh(const World& world) {
    return *Mesh::view(world.resource(StandIn::view(*world.objects("wb.StandIn").begin())->mesh()));
  }

  TestWorld sources{""};
};

TEST_F(StandIns, MergeSimplerMeshesInTheirColoursAndLeaveSmallOnesOut) {
  const World& world = load(R"(objects:
  - {type: T, position: [30, 5, 30], fields: {mesh: tower.obj}}
  - {type: T, position: [90, 0, 30], fields: {mesh: pebble.obj}}
  - {type: T, position: [90, 0, 90], fields: {mesh: tower.obj}, dormant: true, id: hidden})");
  const Object object = *world.objects("wb.StandIn").begin();
  const StandIn stand_in = *StandIn::view(object);
  ASSERT_EQ(stand_in.part_count(), 1U);
  EXPECT_EQ(stand_in.cell_of(0).layer, "main");
  const Mesh mesh = merged_mesh(world);
  EXPECT_THAT(mesh.index_count() / 3, testing::AllOf(testing::Gt(8), testing::Lt(2208 / 10)));
  for (std::size_t vertex = 0; vertex < mesh.vertex_count(); ++vertex) {
    const Vec3 at = mesh.positions()[vertex];
    const auto [x, y, z] = object.position();
    EXPECT_NEAR(std::hypot(x + at.x - 30, y + at.y - 15, z + at.z - 30), 10, 0.01);
    EXPECT_EQ(mesh.colors()[vertex], (Color{255, 0, 0, 255}));
  }
  EXPECT_FALSE(world.resource("tower.obj", ResourceKind::mesh));
}

TEST_F(StandIns, SimplifyATerrainAndKeepItsColours) {
  const World& world =
      load("terrain: {ground: {heights: h.r16, size: 128, height: 50, color: blue.tga}}");
  const Mesh mesh = merged_mesh(world);
  EXPECT_EQ(mesh.submesh_count(), 4U);
  EXPECT_LT(mesh.index_count() / 3, 2U * 128 * 128 / 10);
  EXPECT_THAT(mesh.colors(), testing::Each(Color{0, 0, 255, 255}));
}

TEST_F(StandIns, ThinCopiesOutAndGiveThemALikeness) {
  const World& world = load(R"(prefabs:
  tree: {type: T, fields: {mesh: tree.obj}}
  pebble: {type: T, fields: {mesh: pebble.obj}}
scatter:
  wood: {prefab: tree, area: {min: [0, 0], max: [128, 128]}, density: 0.5}
  gravel: {prefab: pebble, area: {min: [0, 0], max: [128, 128]}, density: 0.5})");
  EXPECT_NEAR(static_cast<double>(copies_in(world, "wb.StandInInstances").size()), 8192.0 / 16, 70);
  for (const Object object : world.objects("wb.StandInInstances")) {
    const Instances instances = *Instances::view(object);
    EXPECT_EQ(instances.name(), "wood");
    const Mesh mesh = *Mesh::view(world.resource(instances.mesh_at(0).mesh));
    EXPECT_LT(mesh.index_count() / 3, 528U / 5);
    EXPECT_THAT(mesh.colors(), testing::Each(Color{0, 0, 255, 255}));
  }
}

TEST(StandInLayers, MustFitWhatTheyStandInFor) {
  for (const auto& [keys, text] : std::vector<std::pair<std::string, std::string>>{
           {"stands_in_for: »naer, cell_size: 20", "did you mean 'near'"},
           {"stands_in_for: »main, cell_size: 20", "which has no cell_size"},
           {"stands_in_for: »near", "needs a cell_size"},
           {"stands_in_for: »near, cell_size: 25, load_distance: 99", "10 times a whole number"},
           {"stands_in_for: »near, cell_size: 20, load_distance: 30", "is more than 30"},
           {"stands_in_for: »far, cell_size: 20, load_distance: 99", "is more than 99"},
           {"cell_size: 20, tolerance: »1", "only for a layer that has stands_in_for"}}) {
    expect_messages("layers: {near: {cell_size: 10, load_distance: 30}, far: {" + keys + "}}",
                    {text});
  }
}

}  // namespace
}  // namespace worldbake::test
