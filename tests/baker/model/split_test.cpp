#include <gtest/gtest.h>

#include "tests/baker/world_checks.hpp"
#include "tests/support/test_scene.hpp"

namespace worldbake::test {
namespace {

const std::string village_with_cells = R"(
layers: {main: {cell_size: 10}, lamps: {cell_size: 100}}
types: {T: {fields: {sees: optional<ref>}}}
prefabs:
  village:
    type: T
    split: true
    children:
    - {id: mill, type: T, position: [25, 0, 0], fields: {sees: well},
       children: [{id: sail, type: T, position: [10, 0, 0]}]}
    - {id: well, type: T, position: [0, 0, 25], fields: {sees: ..}}
    - {id: lamp, type: T, layer: lamps}
)";

TEST(SplitObjects, PlaceTheirChildrenInCellsAndLayersOfTheirOwn) {
  expect_dump(village_with_cells + R"(objects:
- {id: v, prefab: village, position: [101, 0, 1], scale: 2}
- {id: guest, type: T, parent: v, position: [-50, 0, 0]})",
              R"({"v": {"chunk": "main_10_0"},
    "v/mill": {"chunk": "main_15_0", "position": [151, 0, 1], "scale": [2, 2, 2], "parent": null,
               "fields": {"sees": "main:v/well"}},
    "v/mill/sail": {"chunk": "main_15_0", "position": [171, 0, 1], "parent": "v/mill"},
    "v/well": {"chunk": "main_10_5", "fields": {"sees": "main:v"}},
    "v/lamp": {"chunk": "lamps_1_0"}, "guest": {"chunk": "main_0_0", "parent": null}})");
}

TEST(SplitObjects, HandDownTheirLayerOrTheirDeclaredChunk) {
  expect_dump(village_with_cells + R"(
chunks: {cellar: {objects: [{id: c, type: T, split: true, children: [{id: rat, type: T}]}]}}
objects: [{id: v, prefab: village, layer: lamps}])",
              R"({"v/mill": {"chunk": "lamps_0_0"}, "c/rat": {"chunk": "cellar"}})");
}

TEST(SplitObjects, CanBeJoinedAgainByAnOverride) {
  expect_dump(R"(
layers: {main: {cell_size: 10}}
types: {T: {}}
prefabs: {row: {type: T, split: true, children: [{id: end, type: T, position: [55, 0]}]}}
objects: [{id: r, prefab: row, split: false}])",
              R"({"r/end": {"chunk": "main_0_0", "parent": "r"}})");
}

TEST(SplitObjects, KeepTheirChildrenInSavesThroughARename) {
  const std::string head = R"(world: w
layers: {main: {cell_size: 10, load_distance: 100}}
types: {T: {}}
objects: [{type: T, children: [{id: end, type: T, position: [55, 0]}], )";
  TestScene scene(head + "id: old}]");
  scene.go_to({});
  require(scene->find("old/end").destroy());
  const SaveBytes save = scene.save();
  scene.rebake(head + "id: new, was: old, split: true}]");
  EXPECT_TRUE(scene.restore(save).empty());
  scene.go_to({});
  EXPECT_TRUE(scene->find("new"));
  EXPECT_FALSE(scene->find("new/end"));
}

}  // namespace
}  // namespace worldbake::test
