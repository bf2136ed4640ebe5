// `Checkout::bake` compares each rebake with a clean one.
#include <gtest/gtest.h>

#include "tests/baker/rebake/checkout.hpp"
#include "tests/support/gltf_builder.hpp"

namespace worldbake::test {
namespace {

/// A TGA image of one row of grey pixels.
std::string grey_row(char width, char grey) {
  using namespace std::string_literals;
  return "\0\0\3\0\0\0\0\0\0\0\0\0"s + width + "\0\1\0\x08\0"s +
         std::string(static_cast<std::size_t>(width), grey);
}

/// A mesh with a clip, and a material that has two embedded images and one in a file.
Gltf model_with(const std::string& first_image) {
  Gltf gltf(R"({"nodes": [{"name": "wall", "mesh": 0}], "materials": [{
    "emissiveTexture": {"index": 0}, "normalTexture": {"index": 1},
    "occlusionTexture": {"index": 2}}]})");
  gltf.texture(first_image);
  gltf.texture(grey_row(2, 'b'));
  gltf.root["textures"].push_back({{"source", 2}});
  gltf.root["images"].push_back({{"uri", "soot.tga"}});
  gltf.triangle()["material"] = 0;
  const std::size_t times = gltf.floats({0, 1}, 1);
  gltf.track(0, 0, "scale", times, gltf.floats({1, 1, 1, 2, 2, 2}, 3));
  return gltf;
}

class ArtRebakes : public testing::Test, protected Checkout {
 protected:
  ArtRebakes() {
    write("world/world.yaml", R"(world: w
include: "areas/*"
layers: {main: {cell_size: 10}}
types: {T: {fields: {sees: optional<ref>}}}
prefabs: {house: {type: T, scene: house.glb}})");
    write("world/areas/a.yaml", "objects: [{id: a, prefab: house}]");
    write("world/areas/b.yaml", "objects: [{id: b, type: T, position: [55, 0]}]");
    write("world/house.glb", model_with(grey_row(2, 'a')).glb());
    write("world/soot.tga", grey_row(2, 'c'));
    EXPECT_EQ(bake().totals.resources_cooked, 7U);
  }
};

TEST_F(ArtRebakes, OneChangedImageCooksOnlyThatTexture) {
  write("world/soot.tga", grey_row(2, 'd'));
  EXPECT_EQ(bake().totals.resources_cooked, 1U);
  write("world/house.glb", model_with(grey_row(40, 'e')).glb());
  EXPECT_EQ(bake().totals.resources_cooked, 1U);
}

TEST_F(ArtRebakes, FollowEveryOtherEditOfAModel) {
  Gltf gltf = model_with(grey_row(2, 'a'));
  for (const auto& [pointer, value] :
       std::vector<std::pair<const char*, nlohmann::json>>{{"/materials/0/doubleSided", true},
                                                           {"/materials/0/normalTexture/index", 0},
                                                           {"/images/2/uri", "gone.tga"},
                                                           {"/bufferViews/2/byteOffset", 0},
                                                           {"/nodes/0/translation", {0, 4, 0}},
                                                           {"/nodes/0/name", "roof"}}) {
    const FileContents before = contents_of(*options.output);
    gltf.root[nlohmann::json::json_pointer(pointer)] = value;
    write("world/house.glb", gltf.glb());
    EXPECT_FALSE(bake().report.failed) << pointer;
    EXPECT_TRUE(contents_of(*options.output) != before) << pointer;
  }
  write("world/gone.tga", grey_row(3, 'f'));
  EXPECT_TRUE(bake().report.messages.empty());
}

TEST_F(ArtRebakes, APrefabsSceneKeepsThePartialRebake) {
  write("world/areas/b.yaml", "objects: [{id: b, type: T, position: [56, 0]}]");
  EXPECT_EQ(bake().totals.objects_made, 1U);
}

TEST_F(ArtRebakes, TheChildrenOfASplitObjectFollowItIntoOtherChunks) {
  for (const char* keys : {"split: true", "split: true, position: [50, 0]", "position: [50, 0]",
                           "split: true, rotation: 180"}) {
    write("world/areas/c.yaml", std::string("objects: [{id: c, type: T, ") + keys + R"(,
      children: [{id: near, type: T, position: [5, 0], fields: {sees: far}},
                 {id: far, type: T, position: [55, 0], fields: {sees: ..}}]}])");
    EXPECT_FALSE(bake().report.failed) << keys;
    for (const char* more :
         {"", "{type: T, parent: c, position: [25, 0]}", "{type: T, parent: c/far}"}) {
      write("world/areas/b.yaml",
            std::string("objects: [{id: b, type: T, position: [55, 0]}, ") + more + "]");
      EXPECT_FALSE(bake().report.failed) << keys << more;
    }
  }
}

}  // namespace
}  // namespace worldbake::test
