#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <gmock/gmock.h>
#include <meshoptimizer.h>

#include "baker/base/diagnostics/damage.hpp"
#include "baker/base/text/base64.hpp"
#include "baker/input/gltf/meshopt.hpp"
#include "baker/input/json/json_reader.hpp"
#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"
#include "tests/support/gltf_builder.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

Gltf draco_triangle(std::size_t bytes_kept = std::string::npos) {
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  const std::array<Vec3, 3> corners{{{0, 0, 0}, {4, 0, 0}, {0, 2, 1}}};
  builder.SetAttributeValuesForFace(id, draco::FaceIndex(0), corners.data(), &corners[1],
                                    &corners[2]);
  draco::EncoderBuffer encoded;
  EXPECT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());

  Gltf gltf(R"({"extensionsRequired": ["KHR_draco_mesh_compression"],
                "accessors": [{"count": 3, "type": "VEC3", "componentType": 5126}]})");
  gltf.primitive(0, 0)["extensions"]["KHR_draco_mesh_compression"] = {
      {"bufferView",
       gltf.view(std::string_view(encoded.data(), encoded.size()).substr(0, bytes_kept))},
      {"attributes", {{"POSITION", id}}}};
  return gltf;
}

TEST(DracoMeshes, AreDecodedOrElseRefused) {
  Cooked cooked("mesh", "a.glb", draco_triangle().glb());
  EXPECT_THAT(cooked.mesh().positions(),
              testing::UnorderedElementsAre(Vec3{0, 0, 0}, Vec3{4, 0, 0}, Vec3{0, 2, 1}));
  const std::size_t size = draco_triangle().root["bufferViews"][0]["byteLength"];
  for (std::size_t kept = 0; kept < size; kept += 7) {
    EXPECT_THAT(Cooked("mesh", "a.glb", draco_triangle(kept).glb()).complaint(),
                HasSubstr("Draco data is damaged"))
        << kept;
  }
}

/// Adds a view whose bytes are compressed, and which lies in a buffer that has no data.
std::size_t add_meshopt_view(Gltf& gltf, std::string_view stream, std::size_t count,
                             std::size_t stride) {
  const std::size_t number = gltf.view(stream);
  nlohmann::json& view = gltf.root["bufferViews"][number];
  view.update({{"count", count}, {"byteStride", stride}, {"mode", "ATTRIBUTES"}});
  view = {{"buffer", 1},
          {"byteLength", count * stride},
          {"extensions", {{"KHR_meshopt_compression", view}}}};
  gltf.root["buffers"][1]["byteLength"] = count * stride;
  return number;
}

/// The decoded bytes, or nothing if the stream is refused.
std::optional<std::string> decode_meshopt(std::string_view stream, std::size_t count,
                                          std::size_t stride, const char* filter = "NONE") {
  baker::Tree how;
  how.file.text = nlohmann::json{
      {"count", count},
      {"byteStride", stride},
      {"mode", "ATTRIBUTES"},
      {"filter",
       filter}}.dump();
  baker::read_json(how);
  try {
    return baker::gltf::decode_meshopt({baker::Node(how, how.documents.front()), ""}, stream);
  } catch (const baker::Damage&) {
    return std::nullopt;
  }
}

TEST(MeshoptMeshes, AreDecoded) {
  const std::vector<Vec3> corners{{0, 0, 0}, {4, 0, 0}, {0, 2, 1}};
  std::string stream(meshopt_encodeVertexBufferBound(3, sizeof(Vec3)), '\0');
  stream.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(stream.data()),
                                           stream.size(), corners.data(), 3, sizeof(Vec3)));
  Gltf gltf(R"({"extensionsRequired": ["KHR_meshopt_compression"]})");
  gltf.primitive(0, gltf.accessor(add_meshopt_view(gltf, stream, 3, sizeof(Vec3)), 3, "VEC3"));
  Cooked cooked("mesh", "a.glb#0", gltf.glb(), "optimize: false");
  EXPECT_THAT(cooked.mesh().positions(), testing::ElementsAreArray(corners));
  gltf.root["bufferViews"][0]["extensions"]["KHR_meshopt_compression"]["count"] = 50'000'000;
  EXPECT_THAT(Cooked("mesh", "a.glb", gltf.glb()).complaint(), HasSubstr("more than its data"));
}

// meshoptimizer 1.3 encoded this stream. It has two blocks, and all three kinds of channel.
TEST(MeshoptMeshes, TheSecondVersionOfAStreamIsDecodedOrElseRefused) {
  const std::string stream = *baker::decode_base64(
      "oYGppqoAAAAAAAECAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEB"
      "AgIBAQICpKqqqoAAAoAAgAgCAICAgICAggggggiCCIIiCIiIiIiIiIiiIoiiiKKKKKKKioqKioqiqKqKqoqqoqqq"
      "qqqqQRAEQQIAmQwAmpkwAJqZwACamQADmpkADJqZqqqqqgVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVV"
      "VVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVV"
      "VVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVVAAAAABARCQoOEREKBgoOEREKBwoOEREKBgoOEREKBgkKEREO"
      "CgYKEREOCgYLEREOCgYKEREOCgYKEREJDgoGEREKDgoGEREKDwoGEREKDgoGEREKDgkKEREGCg4KEREGCg4Lpamm"
      "qwABAQICAQECAgEBAgIVqqqqqqqrqqoE6qrqAAQEKlVVVVVVVVVVVVVVVVVVVVVVVVVVVVUAAAAREQYKDgoREQYK"
      "DgoRAQkGCmDDw8HDw8PDwcPDw8HDw8PDwcPDw8HDw8PDwcPDw8PBw8PDwcPDw8PBw8PDAAAAAAAATQBg6gAAAAAA"
      "AAcAAAAAASIA");
  std::vector<std::uint32_t> words;
  for (std::uint32_t i = 0; i < 300; ++i) {
    words.insert(words.end(),
                 {i / 8 + (i * i / 512 << 8U) + (i % 50 == 0 ? 77 << 16U : 0), 60'000 - 3 * i,
                  i / 4 * 2654435761U >> 28U << 6U, i < 256 ? 7 : i * 2654435761U >> 24U});
  }
  EXPECT_EQ(decode_meshopt(stream, 300, 16), bytes_of(words));
  for (std::size_t size = 0; size < stream.size(); size += 13) {
    EXPECT_EQ(decode_meshopt(stream.substr(0, size), 300, 16), std::nullopt) << size;
  }
}

// The expected numbers are what meshoptimizer 1.3 decodes.
TEST(MeshoptMeshes, TheFilterForColoursIsUndone) {
  const auto decode = [](std::string_view base64, std::size_t stride) {
    return decode_meshopt(*baker::decode_base64(base64), 3, stride, "COLOR");
  };
  EXPECT_EQ(decode("of8AHBIAaQwAFDgAHR8AAAAAAAAAAAAAAAAAAAAAAAAAEB/xPwA=", 4),
            bytes_of(std::vector<Color>{{251, 4, 0, 255}, {53, 101, 231, 130}, {0, 251, 130, 0}}));
  EXPECT_EQ(decode("of//AMvKAAYEANDNABkEAGdkAAQOAAIAAAUHAAAAAAAAAAAAAAAAAAAABP8HAfz/DwAA", 8),
            bytes_of(std::vector<std::uint16_t>{65519, 16, 0, 65535, 13123, 26230, 58990, 32776, 0,
                                                65519, 32776, 0}));
}

TEST(QuantisedUvs, AreRestoredInTheMeshAndTheMaterialKeepsTheRest) {
  Gltf gltf(R"({"extensionsUsed": ["KHR_mesh_quantization"], "materials": [{
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {
      "KHR_texture_transform": {"offset": [0.5, 0], "scale": [16, 16]}}}},
    "normalTexture": {"index": 0, "extensions": {
      "KHR_texture_transform": {"offset": [1, 0], "scale": [32, 32]}}}}]})");
  gltf.texture(png_of(gradient(4, 4, false)));
  const std::vector<std::uint16_t> stored{0, 0, 4096, 0, 0, 2048};
  const std::size_t uvs = gltf.accessor(gltf.view(bytes_of(stored)), 3, "VEC2", 5123);
  gltf.root["accessors"][uvs]["normalized"] = true;
  nlohmann::json& primitive = gltf.triangle();
  primitive["material"] = 0;
  primitive["attributes"]["TEXCOORD_0"] = uvs;
  Cooked cooked("mesh", "a.glb#0", gltf.glb(), "optimize: false");
  const Mesh mesh = cooked.mesh();
  EXPECT_NEAR(mesh.uvs()[1].x, 1.5, 1e-4);
  EXPECT_NEAR(mesh.uvs()[2].y, 0.5, 1e-4);
  EXPECT_EQ(cooked.material_of(mesh).slot(0).transform, UvTransform());
  EXPECT_EQ(cooked.material_of(mesh).slot(1).transform, (UvTransform{{2, 0}, {0, 2}, {0, 0}}));
}

TEST(StrayNans, InANormalOrAUvAreMendedWithAWarning) {
  Gltf gltf;
  gltf.triangle()["attributes"].update({{"NORMAL", gltf.floats({NAN, 0, 0, 0, 1, 0, 0, 1, 0}, 3)},
                                        {"TEXCOORD_0", gltf.floats({INFINITY, 1, 1, 1, 1, 1}, 2)}});
  const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn -nan(ind) 0 0\nvt 1.#QNAN 0\nf 1/1/1 2 3";
  for (const auto& [path, file] : {std::pair{"a.glb", gltf.glb()}, {"a.obj", obj}}) {
    Cooked cooked("mesh", path, file, "optimize: false");
    EXPECT_THAT(cooked.complaint(), testing::ContainsRegex("warning: .* not a number"));
    const Mesh mesh = cooked.mesh();
    EXPECT_EQ(mesh.normals()[mesh.index(0)], (Vec3{0, 0, 1}));
    EXPECT_EQ(mesh.uvs()[mesh.index(0)], Vec2());
  }
}

}  // namespace
}  // namespace worldbake::test
