#include <fmt/format.h>

#include "baker/base/text/base64.hpp"
#include "tests/baker/editors/support/editor_folder.hpp"
#include "tests/baker/editors/support/encodings.hpp"
#include "tests/support/test_world.hpp"

namespace worldbake::test {
namespace {

std::string gltf(std::string_view content) {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, {}}})", content);
}

std::string scene_of(std::string_view node) {
  return gltf(fmt::format(R"("scenes": [{{"nodes": [0]}}], "nodes": [{}])", node));
}

std::string glb(std::string json, const std::string& binary) {
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const auto word = [](std::size_t value) {
    return bytes_of(std::vector{static_cast<std::uint32_t>(value)});
  };
  const std::string chunks =
      word(json.size()) + "JSON" + json + word(binary.size()) + std::string("BIN\0", 4) + binary;
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

const std::string triangle = bytes_of(std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0});

/// A node that uses the second of two meshes, whose buffer has these keys besides its length.
std::string mesh_scene(std::string_view buffer) {
  return gltf(fmt::format(R"("scenes": [{{"nodes": [0]}}], "nodes": [{{"name": "n", "mesh": 1}}],
    "materials": [{{"name": "stone"}}],
    "meshes": [{{"primitives": []}}, {{"primitives": [
      {{"attributes": {{"POSITION": 0}}, "material": 0}}, {{"attributes": {{"POSITION": 0}}}}]}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{{} "byteLength": 36}}])",
                          buffer));
}

TEST(GltfScenes, NodesKeepTheirHierarchyForEitherUp) {
  const EditorFolder folder;
  folder.write("s.gltf", gltf(R"("scene": 0, "scenes": [{"nodes": [1]}], "nodes": [
    {"name": "lamp", "translation": [1, 0, 0]},
    {"name": "post", "translation": [0, 5, 2], "rotation": [0, 0.70710678, 0, 0.70710678],
     "scale": [2, 2, 2], "children": [0]}, {"name": "unused"}])"));
  const Baked baked = folder.bake("s.gltf");
  EXPECT_THAT(baked.dump["objects"], has(R"([
    {"id": "lamp", "level": "s", "chunk": "main", "type": "EditorObject", "parent": "post",
     "position": [0, 5, 0], "scale": [2, 2, 2], "components": {"wb.Node": {"name": "lamp"}}},
    {"id": "post", "position": [0, 5, 2], "rotation": [0, 0.70711, 0, 0.70711]}])"));
  EXPECT_THAT(baked.messages, IsEmpty());
  folder.write("world.yaml", "{world: w, settings: {up: z}, include: [s.gltf]}");
  EXPECT_THAT(folder.bake(".").dump["objects"], has(R"([
    {"position": [0, 0, 5]}, {"position": [0, -2, 5], "rotation": [0.5, 0.5, 0.5, 0.5]}])"));
}

TEST(GltfScenes, AMatrixIsSplitWithAnyMirroringInX) {
  const std::pair<const char*, const char*> cases[] = {
      {"0,2,0,0, -3,0,0,0, 0,0,4,0, 5,6,7,1",
       R"({"position": [5, 6, 7], "rotation": [0, 0, 0.70711, 0.70711], "scale": [2, 3, 4]})"},
      {"1,0,0,0, 0,-1,0,0, 0,0,1,0, 0,0,0,1", R"({"rotation": [0, 0, 1, 0], "scale": [-1, 1, 1]})"},
      {"1,0,0,0, 0,-1,0,0, 0,0,-1,0, 0,0,0,1", R"({"rotation": [1, 0, 0, 0], "scale": [1, 1, 1]})"},
      {"0,1,0,0, -1,0,0,0, 0,0,0,0, 0,0,0,1",
       R"({"rotation": [0, 0, 0.70711, 0.70711], "scale": [1, 1, 0]})"},
      {"0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1", R"({"rotation": [0, 0, 0, 1], "scale": [0, 0, 0]})"}};
  for (const auto& [matrix, expected] : cases) {
    const EditorFolder folder;
    folder.write("s.gltf", scene_of(fmt::format(R"({{"matrix": [{}]}})", matrix)));
    const Baked baked = folder.bake("s.gltf");
    EXPECT_THAT(baked.object("#0"), has(expected)) << matrix;
    EXPECT_THAT(baked.messages, IsEmpty());
  }
}

TEST(GltfScenes, ANameThatIsMissingOrSharedGivesWayToTheIndex) {
  const EditorFolder folder;
  folder.write("s.gltf", gltf(R"("scenes": [{"nodes": [0, 1, 2, 3, 4, 5], "extras": {}}], "nodes": [
    {"name": "rig:arm"}, {"name": "rig/arm"}, {}, {"name": "#2"}, {"name": "#scene"},
    {"name": "a:b"}, {"name": "a_b"}])"));
  EXPECT_THAT(folder.bake("s.gltf").dump["objects"],
              has(R"([{"id": "#0"}, {"id": "#1"}, {"id": "#2"},
    {"id": "#3"}, {"id": "#4"}, {"id": "#scene", "type": "EditorMap"}, {"id": "a_b"}])"));
}

TEST(GltfScenes, ExtrasAreTheClassAndTheProperties) {
  const EditorFolder folder;
  folder.write("s.gltf", scene_of(R"({"name": "n", "extras": {"type": "Lamp", "watts": 60,
    "on": true, "code": "12", "none": null, "glow": {"far": {"z": 1.5}}, "path": [1, null, 2.5],
    "empty": [], "mixed": [1, "é\n", {"b": 1.0, "a": null}], "grid": [[1], [2]]}})"));
  const Json lamp = folder.bake("s.gltf").object("n");
  EXPECT_EQ(lamp["type"], "Lamp");
  EXPECT_EQ(lamp["fields"], Json::parse(R"({"watts": 60, "on": true, "code": "12", "none": null,
    "glow.far.z": 1.5, "path": [1, 2.5], "empty": [], "grid": "[[1],[2]]",
    "mixed": "[1,\"é\\n\",{\"b\":1.0,\"a\":null}]"})"));
}

TEST(GltfScenes, ExtrasAreCheckedAgainstYamlAndAMistakeNamesItsNode) {
  const EditorFolder folder;
  folder.write("world.yaml", R"({world: w, include: [s.glb],
    types: {Lamp: {fields: {watts: u8, aim: vec3, next: ref<Lamp>}}}})");
  const std::string scene = scene_of(
      R"({"name": "n", "extras": {"type": "Lamp", "watts": 60.0, "aim": [0, 1, 0], "next": "n"}})");
  folder.write("s.glb", glb(scene, ""));
  EXPECT_THAT(folder.bake(".").object("n")["fields"],
              has(R"({"watts": 60, "aim": [0, 1, 0], "next": "s:n"})"));
  folder.write("s.glb", glb(replaced(scene, "60.0", "60.5"), ""));
  EXPECT_THAT(folder.refusal("."), ElementsAre(AllOf(HasSubstr("s.glb:1:"), HasSubstr("Lamp.watts"),
                                                     HasSubstr("(in node 'n')"))));
}

TEST(GltfScenes, AMeshIsAResourceWhereverItsBufferIs) {
  const EditorFolder folder;
  folder.write("a/my data.bin", triangle);
  folder.write("a/s.glb", glb(mesh_scene(""), triangle));
  folder.write("a/escaped.gltf", mesh_scene(R"("uri": "my%20data.bin",)"));
  folder.write("a/embedded.gltf", mesh_scene(R"("uri": "data:application/gltf-buffer;base64,)" +
                                             baker::encode_base64(triangle) + "\","));
  for (const std::string name : {"a/s.glb", "a/escaped.gltf", "a/embedded.gltf"}) {
    folder.write("world.yaml", "{world: w, include: [" + name + "]}");
    const Baked baked = folder.bake(".");
    EXPECT_EQ(baked.object("n")["components"]["wb.Mesh"],
              Json({{"mesh", name + "#1"}, {"materials", {"stone", ""}}}));
    EXPECT_THAT(baked.dump["resources"], has(R"([{"kind": "mesh"}, {"kind": "material"}])"));
    EXPECT_THAT(baked.messages, IsEmpty());
  }
}

TEST(GltfScenes, AFileWithNoSceneIsAnEmptyLevel) {
  const EditorFolder folder;
  folder.write("s.gltf", gltf(R"("nodes": [{"name": "loose"}])"));
  EXPECT_THAT(folder.bake("s.gltf").dump, has(R"({"world": "s", "objects": []})"));
}

TEST(GltfScenes, WhatIsIgnoredGetsOneWarningForEachKind) {
  const EditorFolder folder;
  folder.write("s.gltf", gltf(R"("scene": 1, "scenes": [{"nodes": [1]}, {"nodes": [0]}, {}],
    "nodes": [{"matrix": [1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1], "extras": 5}, {}],
    "meshes": [{"primitives": [{"mode": 1}, {"mode": 0}]}],
    "extensionsUsed": ["KHR_lights_punctual", "EXT_a", "EXT_b", "KHR_mesh_quantization"])"));
  const Baked baked = folder.bake("s.gltf");
  EXPECT_THAT(baked.dump["objects"], has(R"([{"id": "#0"}])"));
  EXPECT_THAT(baked.messages, ElementsAre(HasSubstr("scenes other than"), HasSubstr("shear"),
                                          HasSubstr("extras"), HasSubstr("points and lines"),
                                          HasSubstr("extensions ('EXT_a', 'EXT_b')")));
}

TEST(GltfScenes, AGlbCutShortAnywhereIsRefused) {
  const EditorFolder folder;
  const std::string whole = glb(mesh_scene(""), triangle);
  for (std::size_t size = 0; size < whole.size(); size += size < 24 ? 1 : 41) {
    folder.write("s.glb", whole.substr(0, size));
    EXPECT_THAT(folder.refusal("s.glb"), ElementsAre(HasSubstr("s.glb:1:"))) << size;
  }
}

TEST(GltfScenes, TheChildOfAShearedMatrixStandsInItsPlace) {
  TestWorld world("world: w\ninclude: a.gltf");
  world.folder().write("a.gltf", scene_of(R"(
    {"matrix": [1, 0, 0, 0, 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], "children": [1]},
    {"translation": [0, 1, 0], "children": [2]}, {"name": "tip", "translation": [0, 2, 0]})"));
  const Position tip = world.load("a").find("a:tip").position();
  EXPECT_NEAR(tip.x, 6, 1e-6);
  EXPECT_NEAR(tip.y, 3, 1e-6);
}

}  // namespace
}  // namespace worldbake::test
