// What glTF nodes carry, and scenes as the children of prefabs.
#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/support/gltf_builder.hpp"

namespace worldbake::test {
namespace {

Baked bake_level(const Gltf& gltf, const std::string& more_yaml = "") {
  const EditorFolder folder;
  folder.write("s.glb", gltf.glb());
  folder.write("world.yaml", "world: w\ninclude: s.glb\nlevel: s\n" + more_yaml);
  return folder.bake(".");
}

TEST(GltfNodes, CarryTheirNameMaterialsMeshExtrasAndARadius) {
  Gltf gltf(R"({"scenes": [{"nodes": [0, 1, 2]}], "materials": [{"name": "bark"}], "nodes": [
    {"name": "Tree", "mesh": 0}, {"name": "Tree", "mesh": 0, "weights": [0.5]},
    {"name": "bush", "mesh": 0, "extras": {"type": "Bush"}}]})");
  gltf.primitive(0, gltf.floats({0, 0, 0, 3, 0, 0, 0, -4, 0}, 3))["material"] = 0;
  gltf.root["meshes"][0]["extras"] = {{"collider", "box"}};
  const Baked baked = bake_level(gltf, "types: {Bush: {radius: 0.5}}");
  EXPECT_THAT(baked.object("#1"), has(R"({"radius": 5, "components": {"wb.Node": {"name": "Tree"},
    "wb.Surface": {"materials": ["s.glb#material:0"], "weights": [0.5],
                   "extras": {"collider": "box"}}}})"));
  EXPECT_EQ(baked.object("bush")["radius"], 0.5);
}

TEST(GltfNodes, CarryLightsAndCameras) {
  const Baked baked = bake_level(Gltf(R"({"scenes": [{"nodes": [0, 1]}],
    "extensionsUsed": ["KHR_lights_punctual"], "extensions": {"KHR_lights_punctual": {"lights": [
      {"type": "spot", "color": [1, 0, 0], "range": 9, "spot": {"innerConeAngle": 0.25}}]}},
    "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
                {"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 1, "znear": 0, "zfar": 8}}],
    "nodes": [{"camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}, {"camera": 1}]})"));
  EXPECT_THAT(baked.object("#0")["components"], has(R"({
    "wb.Light": {"kind": "spot", "color": [1, 0, 0], "intensity": 1, "range": 9,
                 "inner_cone_angle": 0.25, "outer_cone_angle": 0.7854},
    "wb.Camera": {"kind": "perspective", "y_fov": 0.5, "aspect_ratio": null, "z_far": null}})"));
  EXPECT_THAT(baked.object("#1")["components"]["wb.Camera"],
              has(R"({"kind": "orthographic", "half_size": [2, 1], "z_far": 8})"));
  EXPECT_THAT(baked.messages, IsEmpty());
}

TEST(GltfNodes, EachGpuInstanceIsAnUnnamedChildAndHidingReachesIt) {
  Gltf gltf(R"({"nodes": [
    {"name": "wood", "children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
    {"name": "pines", "mesh": 0, "translation": [0, 5, 0]}]})");
  gltf.triangle();
  gltf.root["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", gltf.floats({1, 0, 0, 2, 0, 0}, 3)},
      {"SCALE", gltf.floats({1, 1, 1, 3, 3, 3}, 3)}};
  const Baked baked = bake_level(gltf);
  EXPECT_FALSE(baked.object("pines")["components"].contains("wb.Mesh"));
  EXPECT_THAT(baked.dump["objects"], has(R"([{"id": "pines"}, {"id": "wood"},
    {"id": null, "parent": "pines", "position": [1, 5, 0],
     "components": {"wb.Mesh": {"mesh": "s.glb#0"}, "wb.Node": {"visible": false}}},
    {"id": null, "position": [2, 5, 0], "scale": [3, 3, 3]}])"));
}

TEST(GltfNodes, LargeIntegersInExtrasStayExact) {
  const Baked baked = bake_level(Gltf(R"({"nodes": [{"extras": {"signed": -9007199254740993,
    "unsigned": 18446744073709551615, "list": [1, 9007199254740993]}}]})"));
  EXPECT_EQ(baked.object("#0")["fields"].dump(),
            R"({"list":[1,9007199254740993],"signed":-9007199254740993,)"
            R"("unsigned":18446744073709551615})");
}

TEST(GltfNodes, AMereGroupIsSplitInALevelThatHasCells) {
  Gltf gltf(R"({"scenes": [{"nodes": [0, 2]}], "nodes": [
    {"name": "Props", "children": [1]}, {"name": "barrel", "mesh": 0, "translation": [55, 0, 0]},
    {"name": "cart", "children": [3], "extras": {"type": "Cart"}},
    {"name": "wheel", "mesh": 0, "translation": [15, 0, 0]}]})");
  gltf.triangle();
  const Baked in_cells = bake_level(gltf, "layers: {main: {cell_size: 10}}");
  EXPECT_THAT(in_cells.object("barrel"), has(R"({"chunk": "main_5_0", "parent": null})"));
  EXPECT_THAT(in_cells.object("wheel"), has(R"({"chunk": "main_0_0", "parent": "cart"})"));
  EXPECT_EQ(bake_level(gltf).object("barrel")["parent"], "Props");
}

TEST(GltfNodes, AnExtensionThatIsRequiredAndLackingIsAnError) {
  const EditorFolder folder;
  folder.write("s.glb", Gltf(R"({"nodes": [{}], "extensionsRequired": ["ACME_voxels"]})").glb());
  EXPECT_THAT(folder.refusal("s.glb"),
              ElementsAre(HasSubstr("requires the extension 'ACME_voxels'")));
}

Gltf house_scene() {
  Gltf gltf(R"({"scenes": [{"nodes": [0, 2]}], "nodes": [
    {"name": "walls", "mesh": 0, "children": [1]},
    {"name": "door", "translation": [2, 0, 0], "extras": {"type": "Door", "bell": "bell"}},
    {"name": "bell", "translation": [0, 3, 0]}]})");
  gltf.triangle();
  return gltf;
}

constexpr std::string_view street_of_houses = R"(world: w
types:
  House: {}
  Door: {fields: {locked: {type: bool, default: false}, bell: ref}}
prefabs:
  house: {type: House, scene: art/house.glb, spawnable: true}
objects:
- {id: first, prefab: house, position: [10, 0, 0]}
- id: second
  prefab: house
  rotation: 180
  children: [{id: walls, children: [{id: door, fields: {locked: true}}]}]
)";

TEST(PrefabScenes, ArePlacedAndOverriddenLikeAnyChildren) {
  const EditorFolder folder;
  folder.write("world.yaml", street_of_houses);
  folder.write("art/house.glb", house_scene().glb());
  const Baked baked = folder.bake(".");
  EXPECT_THAT(baked.object("first/walls/door"), has(R"({"type": "Door", "position": [12, 0, 0],
    "fields": {"locked": false, "bell": "main:first/bell"}})"));
  EXPECT_THAT(baked.object("second/walls/door"),
              has(R"({"position": [-2, 0, 0], "fields": {"locked": true}})"));
  EXPECT_THAT(baked.dump["resources"], has(R"([{"name": "art/house.glb#0"}])"));
  EXPECT_THAT(baked.messages, IsEmpty());
}

TEST(PrefabScenes, AreSpawnedWhole) {
  TestScene scene(street_of_houses, {}, {}, {{"art/house.glb", house_scene().glb()}});
  const Result<Entity> house = scene->spawn("house", {{0, 0, 50}});
  ASSERT_TRUE(house);
  std::vector<Position> places;
  house->for_each_child([&](const Entity& child) { places.push_back(child.position()); });
  EXPECT_THAT(places, testing::UnorderedElementsAre(Position{0, 0, 50}, Position{0, 3, 50}));
}

TEST(PrefabScenes, AMistakeNamesItsPlace) {
  const EditorFolder folder;
  folder.write("world.yaml", street_of_houses);
  EXPECT_THAT(folder.refusal("."),
              ElementsAre(AllOf(HasSubstr("world.yaml:6:"), HasSubstr("house.glb"))));
  Gltf gltf = house_scene();
  gltf.root["nodes"][1]["extras"]["locked"] = 3;
  folder.write("art/house.glb", gltf.glb());
  EXPECT_THAT(folder.refusal("."),
              ElementsAre(AllOf(HasSubstr("house.glb:1:"), HasSubstr("(in node 'door')"))));
  for (std::size_t node = 2; node < 70; ++node) {
    gltf.root["nodes"][node]["children"] = {node + 1};
    gltf.root["nodes"][node + 1] = Json::object();
  }
  folder.write("art/house.glb", gltf.glb());
  EXPECT_THAT(folder.refusal("."), ElementsAre(HasSubstr("nest past the limit of 64")));
}

}  // namespace
}  // namespace worldbake::test
