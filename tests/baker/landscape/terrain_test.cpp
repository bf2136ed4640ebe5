#include <cmath>
#include <random>

#include <gmock/gmock.h>

#include "tests/baker/world_checks.hpp"
#include "tests/support/test_land.hpp"

namespace worldbake::test {
namespace {

/// It is 0 high at its first sample, and rises by 1 for each column and by 2 for each row.
const std::string tilted_plane = raw_heights(5, [](unsigned x, unsigned y) { return x + 2 * y; });
const std::string plane_terrain = "terrain: {ground: {heights: h.r16, size: 40, height: 65535}}\n";

World& load_all_around(TestWorld& sources) {
  World& world = sources.load();
  world.set_source(0, {});
  require(world.settle());
  return world;
}

TEST(Terrain, GivesTheHeightAndTheNormalOfAnyPlaceWithEitherAxisUp) {
  for (const bool is_z_up : {false, true}) {
    const auto at = [&](double across, double along, double height) {
      return is_z_up ? Position{across, along, height} : Position{across, height, along};
    };
    TestWorld sources(std::string("world: w\nsettings: {up: ") + (is_z_up ? "z" : "y") + R"(}
layers: {main: {cell_size: 16, load_distance: 900}}
terrain: {ground: {heights: h.r16, size: [40, 80], height: [0, 65535], position: [-7, 5, 5]}})");
    sources.folder().write("h.r16", tilted_plane);
    const Level level = *load_all_around(sources).level("main");

    const Result<Ground> ground = ground_at(level, at(18, 35, -99));
    ASSERT_TRUE(ground);
    EXPECT_EQ(ground->position, at(18, 35, 5 + 2.5 + 3));
    EXPECT_NEAR(ground->normal.x, -0.1 / std::sqrt(1.02), 1e-6);
    EXPECT_NEAR(is_z_up ? ground->normal.z : ground->normal.y, 1 / std::sqrt(1.02), 1e-6);
    EXPECT_EQ(ground_at(level, at(33, 85, 0))->position, at(33, 85, 17));
    EXPECT_EQ(ground_at(level, at(33.1, 85, 0)).status().code(), Code::not_loaded);
  }
}

TEST(Terrain, HasAMeshThatFacesUpAndLiesWhereItsHeightsSay) {
  TestWorld sources(R"(world: w
layers: {main: {cell_size: 50, load_distance: 900}}
terrain: {ground: {heights: h.r16, size: [130, 70], height: [-20, 60], position: [-31, 0, 9]}})");
  sources.folder().write("h.r16", hills(40));
  const World& world = load_all_around(sources);
  std::size_t triangles = 0;
  for (const Object object : world.objects("wb.Terrain")) {
    const Terrain patch = *Terrain::view(object);
    const Mesh mesh = *Mesh::view(world.resource(patch.mesh()));
    const std::vector<std::uint32_t> indices = indices_of(mesh, 0, 0);
    for (std::size_t first = 0; first < indices.size(); first += 3, ++triangles) {
      const auto corner = [&](std::size_t which) {
        return mesh.positions()[indices[first + which]];
      };
      const auto [a, b, c] = std::array{corner(0), corner(1), corner(2)};
      EXPECT_GT((b.z - a.z) * (c.x - a.x) - (b.x - a.x) * (c.z - a.z), 0);
      EXPECT_LE(std::hypot(a.x, a.y, a.z), object.radius());
      const auto [x, y, z] = object.position();
      const Position middle{x + (a.x + b.x + c.x) / 3, y + (a.y + b.y + c.y) / 3,
                            z + (a.z + b.z + c.z) / 3};
      EXPECT_NEAR(patch.ground_at(middle).value().position.y, middle.y, 1e-3);
    }
  }
  EXPECT_EQ(triangles, 2U * 39 * 39);
}

TEST(Terrain, HasLevelsOfDetailThatAreAsFarOffAsTheySay) {
  TestWorld sources("world: w\nterrain: {ground: {heights: h.r16, size: 64, height: 30}}");
  sources.folder().write("h.r16", hills(65));
  const World& world = sources.load();
  const Object object = *world.objects("wb.Terrain").begin();
  const Mesh mesh = *Mesh::view(world.resource(Terrain::view(object)->mesh()));
  ASSERT_GE(mesh.lod_count(), 4U);
  for (std::size_t lod = 1; lod < mesh.lod_count(); ++lod) {
    EXPECT_LT(mesh.lod(lod).index_count, mesh.lod(lod - 1).index_count);
    const std::vector<std::uint32_t> indices = indices_of(mesh, 0, lod);
    double farthest = 0;
    for (std::size_t first = 0; first < indices.size(); first += 3) {
      Position middle = object.position();
      for (const std::uint32_t index : std::span(indices).subspan(first, 3)) {
        const Vec3 corner = mesh.positions()[index];
        middle = {middle.x + corner.x / 3, middle.y + corner.y / 3, middle.z + corner.z / 3};
      }
      const double height = Terrain::view(object)->ground_at(middle).value().position.y;
      farthest = std::max(farthest, std::abs(height - middle.y));
    }
    EXPECT_LE(farthest, 1.01 * mesh.lod(lod).error);
    EXPECT_GE(farthest, 0.3 * mesh.lod(lod).error);
    EXPECT_EQ(mesh.lod_for(mesh.lod(lod).error * 0.999F), lod - 1);
  }
}

TEST(Terrain, GivesEachPatchItsPartOfEachMap) {
  TestWorld sources(R"(world: w
layers: {main: {cell_size: 20, load_distance: 900}}
terrain: {ground: {heights: h.r16, size: 40, height: 9, color: c.tga, maps: {splat: c.tga}}})");
  sources.folder().write("h.r16", tilted_plane);
  sources.folder().write(
      "c.tga", square_image(80, [](unsigned x, unsigned y) {
        return Color{static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), 7, 255};
      }));
  const World& world = load_all_around(sources);
  EXPECT_EQ(world.objects("wb.Terrain").count(), 4U);
  for (const Object object : world.objects("wb.Terrain")) {
    const Terrain patch = *Terrain::view(object);
    EXPECT_FALSE(patch.map("snow").texture.id);
    for (const std::string_view name : {"color", "splat"}) {
      const auto [texture, transform] = patch.map(name);
      const Texture tile = *Texture::view(world.resource(texture));
      EXPECT_EQ(tile.is_srgb(), name == "color");
      // This is the middle of the pixel that is 10 from the patch's corner one way, and 30 the
      // other.
      const auto column = static_cast<std::size_t>(
          (10.5F / 40 * transform.u.x + transform.offset.x) * static_cast<float>(tile.width()));
      const auto row = static_cast<std::size_t>((30.5F / 40 * transform.v.y + transform.offset.y) *
                                                static_cast<float>(tile.height()));
      const auto pixel = detail::load<Color>(&tile.mip(0).bytes[4 * (row * tile.width() + column)]);
      EXPECT_EQ(pixel.r, 2 * patch.position_of(0, 0).x + 10);
      EXPECT_EQ(pixel.g, 2 * patch.position_of(0, 0).z + 30);
    }
    const Mesh mesh = *Mesh::view(world.resource(patch.mesh()));
    const Material material = *Material::view(world.resource(mesh.submesh(0).material_resource));
    EXPECT_EQ(material.find_slot(Material::base_color)->texture.id, patch.map("color").texture.id);
  }
}

TEST(Terrain, CarriesWhatIsOnIt) {
  expect_dump(plane_terrain + R"(types: {T: {}}
prefabs: {hut: {type: T, on: ground}}
tables: [{file: t.csv, type: T, on: ground}]
objects:
  - {id: a, type: T, on: ground, position: [10, 0.5, 20], children: [
      {id: roof, type: T, position: [10, 3, 0]}, {id: post, type: T, on: ground, position: [10, 0, 0]}]}
  - {id: b, prefab: hut, position: [40, 0, 40]}
  - {id: c, prefab: hut, on: null, position: [40, 0, 40]})",
              R"({"a": {"position": [10, 5.5, 20]}, "a/roof": {"position": [20, 8.5, 20]},
                  "a/post": {"position": [20, 6, 20]}, "b": {"position": [40, 12, 40]},
                  "c": {"position": [40, 0, 40]}, "row": {"position": [5, 0.5, 0]}})",
              {{"h.r16", tilted_plane}, {"t.csv", "id,x,z\nrow,5,0"}});
}

TEST(Terrain, TakesAGreyImageAsItsHeights) {
  const auto grey = [](unsigned x, unsigned /*y*/) {
    return x == 0 ? Color{0, 0, 0, 255} : Color{255, 255, 255, 255};
  };
  expect_dump(R"(terrain: {ground: {heights: h.tga, size: 10, height: [2, 6]}}
types: {T: {}}
objects: [{id: a, type: T, on: ground, position: [2.5, 0, 5]}])",
              R"({"a": {"position": [2.5, 3, 5]}})", {{"h.tga", square_image(2, grey)}});
}

TEST(Terrain, SaysWhatIsWrongWithIt) {
  const Sources files{{"h.r16", tilted_plane},
                      {"odd.r16", "123456"},
                      {"dot.r16", "12"},
                      {"red.tga", square_image(2, [](auto, auto) {
                         return Color{9, 0, 0, 255};
                       })}};
  for (const auto& [entry, text] : std::vector<std::pair<std::string, std::string>>{
           {"heights: »odd.r16, size: 9, height: 9", "no square of 16-bit samples"},
           {"heights: »dot.r16, size: 9, height: 9", "at least two samples"},
           {"heights: »red.tga, size: 9, height: 9", "has to be grey"},
           {"heights: h.r16, size: »0, height: 9", "at least"},
           {"heights: h.r16, size: 9, height: »[9, 0]", "larger number first"},
           {"heights: h.r16, size: 9, height: 9, layer: »land", "declares no layer 'land'"}}) {
    expect_messages("terrain: {ground: {" + entry + "}}", {text}, files);
  }
  expect_messages(plane_terrain + "objects: [{type: »wb.Instances}]", {"only the baker makes"},
                  files);
  expect_messages("terrain: {»ground: {heights: h.r16, size: 1e5, height: 9}}",
                  {"past the limit of 262,144"}, files);
  expect_messages(plane_terrain + "types: {T: {}}\nobjects: [{type: T, on: »groudn}]",
                  {"did you mean 'ground'"}, files);
  expect_messages(
      plane_terrain + "types: {T: {}}\nobjects: [»{type: T, on: ground, position: [41, 0]}]",
      {"41, 0 is past its edge"}, files);
}

}  // namespace
}  // namespace worldbake::test
