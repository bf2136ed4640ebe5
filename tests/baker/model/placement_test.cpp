#include <fmt/format.h>
#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

TEST(Transforms, RotationsAreRightHandedAboutFixedAxes) {
  const std::string objects = R"(
types: {T: {}}
x-arm: &arm [{id: tip, type: T, position: [1, 2, 3]}]
objects:
- {id: up, type: T, rotation: 90, children: *arm}
- {id: euler, type: T, rotation: [90, 90, 180], children: *arm}
- {id: quaternion, type: T, rotation: [2, 0, 0, 2], children: *arm})";
  expect_dump(objects,
              R"({"up/tip": {"position": [3, 2, -1]}, "euler/tip": {"position": [-2, 3, -1]},
      "quaternion/tip": {"position": [1, -3, 2], "rotation": [0.70710678, 0, 0, 0.70710678]}})");
  expect_dump("settings: {up: z}" + objects, R"({"up/tip": {"position": [-2, 1, 3]}})");
}

TEST(Transforms, AParentScalesThenTurnsThenMoves) {
  expect_dump(R"(
types: {T: {}}
objects:
- {id: c, type: T, parent: b, position: [0, 1], scale: 0.5, rotation: 90}
- {id: b, type: T, parent: a, position: [1, 0, 0]}
- {id: a, type: T, position: [10, 20, 30], rotation: 90, scale: [-2, 3, 4]})",
              R"({"b": {"position": [10, 20, 32]},
                  "c": {"position": [10, 23, 32], "scale": [-2, 1.5, 1], "rotation": [0, 0, 0, 1]}})");
}

TEST(Transforms, AFractionSurvivesFarFromTheOrigin) {
  const std::vector<double> places{0.004,      8191.9994,     16384.001,
                                   1000000.01, -87654321.123, 1e9 - 0.002};
  TestWorld world("world: w\ntypes: {T: {}}\nobjects:\n" + joined(places.size(), [&](auto index) {
                    return fmt::format("- {{id: o{0}, type: T, position: [{1}, {2}, {1}]}}\n",
                                       index, places[index], -places[index]);
                  }));
  const World& loaded = world.load();
  for (std::size_t index = 0; index < places.size(); ++index) {
    const Position position = loaded.find(fmt::format("o{}", index)).position();
    EXPECT_NEAR(position.x, places[index], 0.0005);
    EXPECT_NEAR(position.y, -places[index], 0.0005);
    EXPECT_NEAR(position.z, places[index], 0.0005);
  }
}

TEST(Transforms, WrongShapesAreRefused) {
  expect_messages(R"(
types: {T: {}}
objects:
- {type: T, position: »[1], rotation: »[1, 2], scale: »[1, 2], radius: »-1}
- {type: T, position: [0, ».inf], dormant: »maybe})",
                  {"[x, y] or [x, y, z]", "degrees, three angles or a quaternion",
                   "a number or [x, y, z]", "zero or more", "past the limit", "true or false"});
}

TEST(Chunks, ACellIsTheFloorOfTheGroundCoordinates) {
  const std::string objects = R"(
types: {T: {}}
layers: {main: {cell_size: 64}}
objects:
- {id: a, type: T, position: [64, 130, -0.001]}
- {id: b, type: T, position: [-0.0, -64, 63.999]})";
  expect_dump(objects, R"({"a": {"chunk": "main_1_-1"}, "b": {"chunk": "main_0_0"}})");
  expect_dump("settings: {up: z}" + objects,
              R"({"a": {"chunk": "main_1_2"}, "b": {"chunk": "main_0_-1"}})");
}

TEST(Chunks, AnObjectGoesWithItsParentOrItsChunkBeforeItsLayer) {
  expect_dump(R"(
types: {T: {}}
layers: {sky: {}, empty: {}}
prefabs: {star: {type: T, layer: sky}}
chunks:
  hut: {objects: [{id: bed, prefab: star}, {id: kite, type: T, parent: sun}]}
objects:
- {id: sun, prefab: star, children: [{id: spot, type: T, layer: sky}]}
- {id: pillow, prefab: star, parent: bed})",
              R"({"count": {"chunks": 2}, "bed": {"chunk": "hut"}, "pillow": {"chunk": "hut"},
                  "sun": {"chunk": "sky"}, "sun/spot": {"chunk": "sky"}, "kite": {"chunk": "sky"}})");
}

TEST(Chunks, CellsSwitchableLayersAndThoseOfRegionsAreStreamed) {
  expect_dump(R"(
types: {T: {}}
layers: {grid: {cell_size: 8}, night: {enabled: true}}
chunks: {cave: {}, hut: {objects: [{type: T}]}}
regions: {mouth: {polygon: [[0, 0], [0, 4], [4, 4], [2, 2]], load: cave}}
objects: [{type: T}, {type: T, layer: grid}, {type: T, layer: night}])",
              R"({"chunk main": {"streamed": false}, "chunk hut": {"streamed": false},
                  "chunk cave": {"streamed": true, "objects": 0},
                  "chunk night": {"streamed": true}, "chunk grid_0_0": {"streamed": true}})");
}

TEST(Chunks, MayNotBeNamedLikeALayerOrACell) {
  expect_messages(R"(
layers: {grid: {cell_size: 8}, »grid_0_0: {}, »a/b: {}}
chunks: {»main: {}, »grid: {}, »grid_-1_2: {}, grid_a_2: {}, »"a:b": {}})",
                  {"named like a cell", "may not contain", "named like a layer",
                   "named like a layer", "named like a cell", "may not contain"});
}

TEST(Layers, AreDeclaredInTheirLevel) {
  expect_messages(R"(
types: {T: {}}
layers: {night: {load_distance: »5}, tiny: {cell_size: »0}}
objects: [{type: T, layer: »nihgt}]
---
level: cave
objects: [{type: T, layer: »night}])",
                  {"warning: load_distance has no effect", "at least 0.001",
                   "did you mean 'night'?", "'cave' declares no layer 'night'"});
}

TEST(Regions, HaveOneSoundShapeAndLoadChunksThatExist) {
  expect_messages(
      R"(
chunks: {cave: {}}
regions:
  a: {box: {min: »[2, 0, 0], max: [1, 1, 1]}, load: [»caev, »main]}
  b: {sphere: {center: [0, 0, 0], radius: »-1}, load: cave}
  c: {polygon: »[[0, 0], [4, 0], [1, 1], [0, 4]], load: cave}
  d: {polygon: »[[0, 0], [1, 1], [2, 2]], load: cave}
  e: {polygon: »[[0, 3], [2, -3], [-3, 1], [3, 1], [-2, -3]], load: cave}
  f: »{load: cave}
  g: »{sphere: {center: [0, 0, 0], radius: 1}})",
      {"above max in x", "did you mean 'cave'?", "no object is in a layer or cell", "zero or more",
       "not convex", "not on one line", "not convex", "exactly one of", "needs the key 'load'"});
}

TEST(Levels, TheResidentAndAirLocksMayNotStream) {
  expect_messages(R"(
types: {T: {}}
level: resident
airlock: »true
layers: {»main: {cell_size: 8}}
objects: [{type: T}]
---
level: lift
airlock: true
chunks: {cab: {}}
regions: {r: {sphere: {center: [0, 0], radius: 1}, load: »cab}})",
                  {"cannot be an air lock", "'resident' may not have streamed chunks",
                   "the air lock 'lift' may not have streamed chunks"});
}

TEST(Levels, OneThatIsOnlyNamedCanBeLoaded) {
  TestWorld world("world: w\nlevel: lobby");
  EXPECT_EQ(world.load("lobby").level("lobby")->chunk_count(), 0U);
}

TEST(Transforms, AMirroredParentMirrorsAllBelowIt) {
  expect_dump(R"(
types: {T: {}}
objects:
- {id: a, type: T, scale: [1, 1, -1], children: [
    {id: b, type: T, rotation: 30, children: [
      {id: tip, type: T, position: [1, 0, 0]}, {id: back, type: T, rotation: -30}]}]})",
              R"({"a/b": {"rotation": [0, 0.965926, 0, 0.258819], "scale": [-1, 1, 1]},
                  "a/b/tip": {"position": [0.866025, 0, 0.5]},
                  "a/b/back": {"rotation": [0, 0, 0, 1], "scale": [1, 1, -1]}})");
}

TEST(Transforms, AStretchFollowsTheParentsAxes) {
  expect_dump(R"(
types: {T: {}}
objects:
- {id: pier, type: T, scale: [4, 1, 0]}
- {id: plank, type: T, parent: pier, rotation: 90}
- {id: nail, type: T, parent: plank, position: [1, 0, 1]})",
              R"({"plank": {"scale": [0, 1, 4]}, "nail": {"position": [4, 0, 0]}})");
}

TEST(Transforms, ShearIsWarnedOfOnceAndMovesNothing) {
  const std::string world = R"(
types: {T: {}}
objects:
- {id: hall, type: T, scale: [3, 1, 1]}
- {id: »bench, type: T, parent: hall, rotation: 45}
- {id: leg, type: T, parent: bench, position: [1, 0, 0]}
- {id: cushion, type: T, parent: bench, rotation: -45})";
  expect_messages(world, {"warning: this object is turned under an uneven scale, which shears it"});
  expect_dump(replaced(world, "»", ""),
              R"({"bench": {"rotation": [0, 0.38268343, 0, 0.9238795], "scale": [2, 1, 2]},
                  "leg": {"position": [2.12132, 0, -0.707107]},
                  "cushion": {"rotation": [0, 0, 0, 1], "scale": [3, 1, 1]}})");
}

TEST(Layers, ThatAnObjectCannotBeInAreRefused) {
  expect_messages(R"(
types: {T: {}}
layers: {night: {enabled: false}}
prefabs:
  typo: {type: T, layer: »nite}
  inn: {type: T, children: [{type: T, layer: »night}]}
chunks: {cellar: {objects: [{type: T, layer: »nihgt}, {type: T, layer: »night}]}}
objects:
- {id: a, prefab: inn, children: [{prefab: typo}]}
- {type: T, parent: a, layer: »night})",
                  {"declares no layer 'nite'", "goes with its parent into the layer 'main'",
                   "did you mean 'night'", "in the declared chunk 'cellar'", "with its parent"});
}

TEST(Layers, OfAPrefabOrThatAgreeWithTheParentAreFine) {
  expect_dump(R"(
types: {T: {}}
layers: {night: {enabled: false}}
prefabs: {lamp: {type: T, layer: night}}
chunks: {cellar: {objects: [{id: c, prefab: lamp}]}}
objects:
- {id: a, type: T, children: [{id: lamp, prefab: lamp}]}
- {id: b, prefab: lamp, children: [{id: moth, type: T, layer: night}]})",
              R"({"a/lamp": {"chunk": "main"}, "b/moth": {"chunk": "night"},
                  "c": {"chunk": "cellar"}})");
}

}  // namespace
}  // namespace worldbake::test
