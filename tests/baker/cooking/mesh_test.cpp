#include <algorithm>
#include <random>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "baker/cooking/mesh/geometry.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/support/gltf_builder.hpp"

namespace worldbake::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using Point = std::array<float, 3>;
using Triangle = std::array<Point, 3>;
using Triangles = std::vector<Triangle>;

/// The same for any order of the triangles, and any first corner. Winding still counts.
Triangles sorted(Triangles triangles) {
  for (Triangle& triangle : triangles) {
    std::rotate(triangle.begin(), std::ranges::min_element(triangle), triangle.end());
  }
  std::ranges::sort(triangles);
  return triangles;
}

Triangles triangles_of(const Mesh& mesh, std::size_t submesh_number = 0) {
  const Submesh submesh = mesh.submesh(submesh_number);
  Triangles triangles(submesh.index_count / 3);
  for (std::size_t place = 0; place < submesh.index_count; ++place) {
    const auto [x, y, z] = mesh.positions()[mesh.index(submesh.first_index + place)];
    triangles[place / 3][place % 3] = {x, y, z};
  }
  return triangles;
}

/// A bumpy sheet of squares, with its triangles in a random order.
Triangles sheet(int side) {
  const auto point = [](int x, int y) {
    return Point{static_cast<float>(x), static_cast<float>(y), static_cast<float>(x * y % 5) / 10};
  };
  Triangles triangles;
  for (int square = 0; square < side * side; ++square) {
    const int x = square % side;
    const int y = square / side;
    triangles.push_back({point(x, y), point(x + 1, y), point(x + 1, y + 1)});
    triangles.push_back({point(x, y), point(x + 1, y + 1), point(x, y + 1)});
  }
  std::ranges::shuffle(triangles, std::mt19937(1));
  return triangles;
}

std::string obj_of(const Triangles& triangles) {
  std::string text;
  for (const Triangle& triangle : triangles) {
    for (const auto& [x, y, z] : triangle) {
      text += fmt::format("v {} {} {}\n", x, y, z);
    }
    text += "f -3 -2 -1\n";
  }
  return text;
}

constexpr std::string_view two_materials =
    R"({"materials": [{"name": "stone"}, {"name": "wood"}]})";

const std::vector<Point> square{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
const Triangle lower{square[0], square[1], square[2]};
const Triangle upper{square[1], square[3], square[2]};

/// How many vertices a cache of sixteen has to fetch for each triangle.
double misses_of(const Mesh& mesh) {
  std::vector<std::uint32_t> fetched(16, UINT32_MAX);
  for (std::size_t place = 0; place < mesh.index_count(); ++place) {
    if (std::find(fetched.end() - 16, fetched.end(), mesh.index(place)) == fetched.end()) {
      fetched.push_back(mesh.index(place));
    }
  }
  return static_cast<double>(fetched.size() - 16) * 3 / static_cast<double>(mesh.index_count());
}

TEST(Meshes, KeepTheirTrianglesAndAreWeldedAndOrderedForTheCache) {
  const Triangles source = sheet(30);
  Gltf gltf;
  gltf.primitive(0, gltf.accessor(gltf.view(bytes_of(source)), source.size() * 3, "VEC3"));
  for (const auto& [path, file] :
       {std::pair{"a.OBJ", obj_of(source)}, {"a.glb", gltf.glb()}, {"a.glb#0", gltf.glb()}}) {
    Cooked cooked("mesh", path, file);
    const Mesh mesh = cooked.mesh();
    EXPECT_EQ(sorted(triangles_of(mesh)), sorted(source));
    EXPECT_EQ(mesh.vertex_count(), 31U * 31);
    EXPECT_EQ(mesh.index_format(), IndexFormat::u16);
    EXPECT_EQ(mesh.bounds(), (MeshBounds{{0, 0, 0}, {30, 30, 0.4F}}));
    EXPECT_LT(misses_of(mesh), 0.8);
    EXPECT_TRUE(mesh.normals().empty() && mesh.uvs().empty() && mesh.colors().empty());
  }
}

TEST(Meshes, WithAGreatFanAreOrderedToo) {
  Triangles source = sheet(30);
  for (int step = 0; step < 300; ++step) {
    const auto x = static_cast<float>(step);
    source.push_back({Point{0, 0, 9}, Point{x, 1, 9}, Point{x + 1, 1, 9}});
  }
  Cooked cooked("mesh", "a.obj", obj_of(source));
  EXPECT_EQ(sorted(triangles_of(cooked.mesh())), sorted(source));
  EXPECT_LT(misses_of(cooked.mesh()), 1.0);
}

TEST(Meshes, KeepTheirOrderOnRequestAndWidenTheirIndices) {
  const Triangles source = sheet(105);
  Cooked cooked("mesh", "a.obj", obj_of(source), "optimize: false");
  const Mesh mesh = cooked.mesh();
  EXPECT_EQ(triangles_of(mesh), source);
  EXPECT_EQ(mesh.vertex_count(), 66150U);
  EXPECT_EQ(mesh.index_format(), IndexFormat::u32);
  EXPECT_EQ(mesh.index_bytes().size(), 66150U * 4);
}

TEST(GltfMeshes, ANumberedOneHasASubmeshForEachPrimitive) {
  Gltf gltf(two_materials);
  const std::size_t positions = gltf.points(square);
  gltf.primitive(0, positions);
  gltf.primitive(1, positions).update({{"mode", 5}, {"material", 1}});
  gltf.primitive(1, positions).update({{"mode", 1}, {"material", 0}});
  const std::size_t around =
      gltf.accessor(gltf.view(std::string("\1\3\2\0", 4)), 4, "SCALAR", 5121);
  gltf.primitive(1, positions).update({{"mode", 6}, {"indices", around}});
  Cooked cooked("mesh", "a.glb#1", gltf.glb());
  const Mesh mesh = cooked.mesh();
  ASSERT_EQ(mesh.submesh_count(), 3U);
  EXPECT_EQ(mesh.submesh(0).material, "wood");
  EXPECT_EQ(mesh.submesh(1).material, "stone");
  EXPECT_EQ(mesh.submesh(2).material, "");
  EXPECT_EQ(sorted(triangles_of(mesh, 0)), sorted({lower, upper}));
  EXPECT_EQ(triangles_of(mesh, 1), Triangles());
  EXPECT_EQ(sorted(triangles_of(mesh, 2)), sorted({lower, upper}));
}

TEST(GltfMeshes, InterleavedSparseAndNormalisedAccessorsWork) {
  struct Stored {
    Point position;
    std::array<std::uint16_t, 2> uv;
    Color color;
  };
  Gltf gltf;
  const std::size_t view =
      gltf.view(bytes_of(std::vector<Stored>{{square[0], {0, 65535}, {1, 2, 3, 4}},
                                             {{9, 9, 9}, {65535, 0}, {}},
                                             {square[2], {0, 0}, {}}}));
  gltf.root["bufferViews"][view]["byteStride"] = sizeof(Stored);
  json& attributes = gltf.primitive(0, gltf.accessor(view, 3, "VEC3"))["attributes"];
  attributes["TEXCOORD_0"] = gltf.accessor(view, 3, "VEC2", 5123);
  attributes["COLOR_0"] = gltf.accessor(view, 3, "VEC4", 5121);
  gltf.root["accessors"][1].update({{"byteOffset", 12}, {"normalized", true}});
  gltf.root["accessors"][2].update({{"byteOffset", 16}, {"normalized", true}});
  gltf.root["accessors"][0]["sparse"] = {
      {"count", 1},
      {"indices", {{"bufferView", gltf.view("\1")}, {"componentType", 5121}}},
      {"values", {{"bufferView", gltf.view(bytes_of(square[1]))}}}};
  gltf.root["buffers"][0]["uri"] = "my%20data.bin";

  Cooked cooked("mesh", "art/a.gltf#0", gltf.root.dump(), "optimize: false");
  cooked.folder().write("art/my data.bin", gltf.buffer);
  const Mesh mesh = cooked.mesh();
  EXPECT_EQ(triangles_of(mesh), Triangles{lower});
  EXPECT_THAT(mesh.uvs(), testing::ElementsAre(Vec2{0, 1}, Vec2{1, 0}, Vec2{0, 0}));
  EXPECT_EQ(mesh.colors()[0], (Color{1, 2, 3, 4}));
}

TEST(GltfMeshes, ASceneIsFlattenedByMaterialAndMirrorsKeepTheirFronts) {
  Gltf gltf(two_materials);
  const std::size_t positions = gltf.points({lower.begin(), lower.end()});
  gltf.primitive(0, positions)["material"] = 1;
  gltf.root["meshes"][0]["primitives"][0]["attributes"].update(
      {{"NORMAL", gltf.points({3, Point{0.6F, 0, 0.8F}})},
       {"TANGENT",
        gltf.accessor(gltf.view(bytes_of(std::vector<Vec4>(3, {0, 1, 0, 1}))), 3, "VEC4")}});
  gltf.primitive(1, positions)["material"] = 0;
  gltf.root["nodes"] = R"([{"mesh": 0, "translation": [10, 0, 0], "children": [1, 2]},
      {"mesh": 1, "rotation": [0, 1, 0, 0]}, {"mesh": 0, "scale": [-0.75, 1, 1]}, {"mesh": 1}])"_json;

  Cooked cooked("mesh", "a.glb", gltf.glb(), "optimize: false");
  const Mesh mesh = cooked.mesh();
  ASSERT_EQ(mesh.submesh_count(), 2U);
  EXPECT_EQ(mesh.submesh(0).material, "wood");
  EXPECT_EQ(triangles_of(mesh, 0), (Triangles{{Point{10, 0, 0}, {11, 0, 0}, {10, 1, 0}},
                                              {Point{10, 0, 0}, {10, 1, 0}, {9.25, 0, 0}}}));
  EXPECT_EQ(triangles_of(mesh, 1), (Triangles{{Point{10, 0, 0}, {9, 0, 0}, {10, 1, 0}}}));
  EXPECT_EQ(mesh.submesh(1).bounds, (MeshBounds{{9, 0, 0}, {10, 1, 0}}));
  EXPECT_NEAR(mesh.normals()[mesh.index(3)].x, -std::sqrt(0.5), 1e-6);
  EXPECT_EQ(mesh.tangents()[mesh.index(3)], (Vec4{0, 1, 0, -1}));
  EXPECT_EQ(mesh.normals()[mesh.index(6)], (Vec3{0, 0, -1})) << "what has no normals is flat";
}

TEST(GltfMeshes, DamageGetsAMessageThatNamesTheFileAndTheCause) {
  const std::vector<std::tuple<std::string, json, std::string>> cases{
      {"/accessors/0/count", 2'000'000'000, "run past the end of its buffer view"},
      {"/accessors/0/count", 2, "an index is 2, but there are only 2 vertices"},
      {"/accessors/0/type", "VEC2", "POSITION has to have 3 numbers"},
      {"/accessors/0/byteOffset", 12, "is infinite, or is not a number"},
      {"/meshes/0/primitives/0/attributes/NORMAL", 2, "NORMAL has 1 element, but POSITION has 3"},
      {"/meshes/0/primitives/0/material", 7, "item 7 of 'materials'"},
      {"/buffers/0/byteLength", 1'000'000'000, "should have 1,000,000,000 bytes"},
      {"/nodes/0/scale", {1e300, 1, 1}, "is infinite"}};
  Gltf sound;
  sound.primitive(0, sound.points({square[0], square[1], square[2], {NAN, 0, 0}}));
  sound.root["accessors"][0]["count"] = 3;
  sound.root["meshes"][0]["primitives"][0]["indices"] =
      sound.accessor(sound.view(std::string("\0\1\2", 3)), 3, "SCALAR", 5121);
  sound.points({square[0]});
  EXPECT_EQ(Cooked("mesh", "a.glb", sound.glb()).complaint(), "");
  EXPECT_THAT(Cooked("mesh", "a.glb#1", sound.glb()).complaint(),
              HasSubstr("'a.glb#1': the file's meshes are #0 to #0"));
  EXPECT_THAT(Cooked("mesh", "a.glb", sound.glb().substr(0, 99)).complaint(),
              HasSubstr("cut short"));
  for (const auto& [pointer, value, text] : cases) {
    Gltf gltf = sound;
    gltf.root[json::json_pointer(pointer)] = value;
    EXPECT_THAT(Cooked("mesh", "a.glb", gltf.glb()).complaint(),
                testing::AllOf(HasSubstr("a.glb'"), HasSubstr(text)));
  }
}

TEST(GltfMeshes, ASceneThatRepeatsAMeshPastTheLimitIsRefused) {
  Gltf gltf;
  gltf.primitive(0, gltf.points(std::vector<Point>(30'000)));
  for (std::size_t node = 0; node < 1000; ++node) {
    gltf.root["nodes"][node]["mesh"] = 0;
    gltf.root["scenes"][0]["nodes"][node] = node;
  }
  EXPECT_THAT(Cooked("mesh", "a.glb", gltf.glb()).complaint(),
              HasSubstr("past the limit of 1 GiB"));
}

TEST(ObjMeshes, HaveUvsFromTheTopNormalsColoursAndASubmeshForEachMaterial) {
  Cooked cooked(
      "mesh", "a.obj",
      "\xEF\xBB\xBF# Caf\xE9\r\nmtllib gone.mtl\r\no thing\r\nv 0 0 0 1 0 0.2\r\nv\t+1. 0 0 # x\r\n"
      "v 0 1e0 0\r\nv 1 1 \\\r\n 0\r\nvt 0.25 0.25\r\nvn 0 0 -2\r\ns off\r\nusemtl Material #25\r\n"
      "f 1/1/1 2//1 3/1\r\nusemtl b\r\nf 1 2 3\r\nl 1 2\r\nusemtl Material #25\r\nf 2 4 3",
      "optimize: false");
  const Mesh mesh = cooked.mesh();
  ASSERT_EQ(mesh.submesh_count(), 2U);
  EXPECT_EQ(mesh.submesh(0).material, "Material #25");
  EXPECT_EQ(triangles_of(mesh, 0), (Triangles{lower, upper}));
  EXPECT_EQ(triangles_of(mesh, 1), Triangles{lower});
  EXPECT_EQ(mesh.uvs()[mesh.index(0)], (Vec2{0.25, 0.75}));
  EXPECT_EQ(mesh.colors()[mesh.index(0)], (Color{255, 0, 8}));
  EXPECT_EQ(mesh.normals()[mesh.index(0)], (Vec3{0, 0, -1}));
  EXPECT_EQ(mesh.normals()[mesh.index(2)], (Vec3{0, 0, 1}));
}

TEST(ObjMeshes, AConcaveFaceIsCoveredExactlyFromAnyFirstCorner) {
  std::vector<int> order{1, 2, 3, 4, 5, 6, 7, 8, 9};
  const std::string letter_u =
      "v 0 0 0\nv 1 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
  for (std::size_t turn = 0; turn < order.size(); ++turn) {
    std::string text = letter_u;
    for (std::size_t corner = 0; corner < order.size(); ++corner) {
      text += fmt::format(" {}", order[(turn + corner) % order.size()]);
    }
    Cooked cooked("mesh", "a.obj", text);
    double area = 0;
    for (const Triangle& triangle : triangles_of(cooked.mesh())) {
      const auto [first, second, third] = std::bit_cast<std::array<Vec3, 3>>(triangle);
      area += std::abs(baker::area_vector(first, second, third)[2]) / 2;
    }
    EXPECT_EQ(area, 7) << turn;
  }
}

TEST(ObjMeshes, DamageGetsAMessageWithItsLine) {
  const std::string points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"v 0,5 0 0", "'a.obj': on line 1, '0,5' is not a finite number (the decimal mark is '.')"},
      {"v 0 0", "'v' needs 3 numbers"},
      {"v nan 0 0", "not a finite number"},
      {points + "f 1 2", "on line 4, a face needs from 3"},
      {points + "f 1 2 4000000000", "the 'v' line '4000000000', but there are 3"},
      {points + "f 0 1 2", "the 'v' line '0'"},
      {points + "f 1/1 2/1 3/1", "the 'vt' line '1', but there are 0"},
      {points, "it has no faces"},
      {"<html>", "'<html>' does not start a statement"},
      {std::string("Kaydara FBX Binary\0", 19), "it is an FBX model"}};
  for (const auto& [file, text] : cases) {
    EXPECT_THAT(Cooked("mesh", "a.obj", file).complaint(), HasSubstr(text));
  }
  EXPECT_THAT(Cooked("mesh", "a.obj#0", points).complaint(), HasSubstr("leave out the '#'"));
  EXPECT_THAT(Cooked("mesh", "a.stl", points).complaint(), HasSubstr("not a .gltf, .glb or .obj"));
}

TEST(ObjFiles, MaterialsInALegacyCodePageStayApartWithAWarning) {
  Cooked cooked("mesh", "a.obj",
                "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl \xF1\xF2\xE5\xED\xE0\nf 1 2 3\n"
                "usemtl \xEA\xF0\xFB\xF8\xE0\nf 3 2 1\n");
  EXPECT_EQ(cooked.mesh().submesh_count(), 2U);
  EXPECT_THAT(cooked.complaint(), testing::HasSubstr("is not valid UTF-8"));
}

}  // namespace
}  // namespace worldbake::test
