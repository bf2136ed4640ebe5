#include <gmock/gmock.h>

#include "tests/baker/cooking/cooked.hpp"
#include "tests/baker/cooking/media.hpp"
#include "tests/support/gltf_builder.hpp"
#include "tests/support/in_process.hpp"

namespace worldbake::test {
namespace {

using testing::HasSubstr;

/// A triangle whose material is `text`, in a file that has two embedded textures.
Gltf painted_with(std::string_view text) {
  Gltf gltf;
  gltf.triangle()["material"] = 0;
  gltf.texture(png_of(gradient(8, 8, true)));
  gltf.texture(png_of(gradient(4, 4, false)));
  gltf.root["materials"][0] = nlohmann::json::parse(text);
  return gltf;
}

TEST(GltfMaterials, KeepTheirFactorsExtrasAndOtherExtensions) {
  Gltf gltf = painted_with(R"({"name": "Lamp glass", "alphaMode": "BLEND", "doubleSided": true,
    "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 0.75], "metallicFactor": 0},
    "emissiveFactor": [0, 1, 0], "extras": {"id": 18446744073709551615},
    "extensions": {"KHR_materials_unlit": {}, "ACME_glow": {"hum": 50},
                   "KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
  gltf.root["extensionsRequired"] = {"ACME_glow", "KHR_materials_unlit"};
  Cooked cooked("material", "a.glb", gltf.glb());
  EXPECT_EQ(cooked.complaint(), "");
  const auto material = cooked.view<Material>(ResourceKind::material);
  const MaterialFactors factors = material.factors();
  EXPECT_EQ(material.name(), "Lamp glass");
  EXPECT_EQ(factors.base_color, (Vec4{1, 0.5, 0.25, 0.75}));
  EXPECT_EQ(std::tie(factors.metallic, factors.roughness, factors.emissive_strength),
            std::tuple(0, 1, 4));
  EXPECT_EQ(factors.emissive, (Vec3{0, 1, 0}));
  EXPECT_EQ(factors.alpha_mode, AlphaMode::blend);
  EXPECT_TRUE(factors.is_double_sided && factors.is_unlit);
  EXPECT_EQ(material.extras(), R"({"id":18446744073709551615})");
  EXPECT_EQ(material.extensions(), R"({"ACME_glow":{"hum":50}})");
  EXPECT_THAT(capture_command({"dump", cooked.baked()}).output,
              testing::AllOf(HasSubstr("18446744073709551615"), HasSubstr("ACME_glow")));
}

TEST(GltfMaterials, ASlotDecidesTheColourSpaceWhateverARuleSays) {
  Cooked cooked("mesh", "a.glb",
                painted_with(R"({"normalTexture": {"index": 0, "scale": 2},
    "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
    "emissiveTexture": {"index": 0}, "occlusionTexture": {"index": 1, "strength": 0.5},
    "extensions": {"KHR_materials_sheen": {"sheenColorTexture": {"index": 1}}}})")
                    .glb());
  cooked.add_rules(R"({files: "**", kind: texture, srgb: true, format: bc7},
                      {files: "**/*#normal", kind: texture, format: bc5})");
  const Material material = cooked.material_of(cooked.mesh());
  ASSERT_EQ(material.slot_count(), 5U);
  const auto is_srgb = [&](std::string_view slot) {
    return cooked.texture_of(material, slot).is_srgb();
  };
  EXPECT_TRUE(is_srgb(Material::base_color) && is_srgb("sheenColorTexture"));
  EXPECT_FALSE(is_srgb(Material::normal) || is_srgb(Material::occlusion));
  EXPECT_EQ(cooked.texture_of(material, Material::normal).format(), TextureFormat::bc5);
  EXPECT_EQ(cooked.texture_of(material, Material::occlusion).format(), TextureFormat::bc7);
  EXPECT_EQ(cooked.texture_of(material, Material::base_color).mip_count(), 4U);
  EXPECT_EQ(material.find_slot(Material::emissive)->texture, material.slot(0).texture);
  EXPECT_EQ(material.find_slot(Material::normal)->scale, 2);
  EXPECT_EQ(material.find_slot(Material::occlusion)->scale, 0.5);
  EXPECT_FALSE(material.find_slot(Material::metallic_roughness));
}

TEST(GltfMaterials, ASlotHasItsSamplerAndItsTransform) {
  Gltf gltf = painted_with(R"({"emissiveTexture": {"index": 0, "extensions": {
    "KHR_texture_transform": {"offset": [0, 1], "rotation": 1.57079632679, "scale": [2, 3],
                              "texCoord": 1}}}})");
  gltf.root["samplers"] =
      R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985}])"_json;
  gltf.root["textures"][0]["sampler"] = 0;
  Cooked cooked("material", "a.glb#material:0", gltf.glb());
  const TextureSlot slot = cooked.view<Material>(ResourceKind::material).slot(0);
  EXPECT_EQ(slot.uv_set, 1U);
  EXPECT_EQ(slot.sampler,
            (Sampler{Sampler::Wrap::clamp, Sampler::Wrap::mirror, Sampler::Filter::nearest,
                     Sampler::Filter::linear, Sampler::MipFilter::nearest}));
  EXPECT_THAT((std::bit_cast<std::array<float, 6>>(slot.transform)),
              testing::Pointwise(testing::FloatNear(1e-6F), {0, -2, 3, 0, 0, 1}));
}

TEST(GltfMaterials, TwoOfOneNameKeepTheirOwnSubmeshes) {
  Gltf gltf(R"({"materials": [{"name": "M"}, {"name": "M", "doubleSided": true}]})");
  gltf.triangle()["material"] = 0;
  gltf.triangle()["material"] = 1;
  gltf.triangle();
  Cooked cooked("mesh", "a.glb", gltf.glb());
  const Mesh mesh = cooked.mesh();
  ASSERT_EQ(mesh.submesh_count(), 3U);
  EXPECT_FALSE(cooked.material_of(mesh, 0).factors().is_double_sided);
  EXPECT_TRUE(cooked.material_of(mesh, 1).factors().is_double_sided);
  EXPECT_EQ(mesh.submesh(2).material_resource.id, Id());
}

TEST(GltfMaterials, AnImageFileIsSharedAndMayBeMissingButNotOutsideTheProject) {
  Gltf gltf = painted_with(R"({"emissiveTexture": {"index": 0}})");
  gltf.root["images"][0] = {{"uri", "../my%20art.png"}};
  Cooked cooked("mesh", "models/a.glb", gltf.glb());
  EXPECT_THAT(cooked.complaint(), HasSubstr("warning: "));
  EXPECT_EQ(cooked.material_of(cooked.mesh()).slot_count(), 0U);
  cooked.folder().write("my art.png", png_of(gradient(4, 4, true)));
  EXPECT_EQ(cooked.material_of(cooked.mesh()).slot(0).texture.id, id_of("my art.png#opaque"));

  gltf.root["images"][0] = {{"uri", ".secret/key.png"}};
  Cooked hidden("mesh", "a.glb", gltf.glb());
  hidden.folder().write(".git/HEAD", "ref: refs/heads/main\n");
  hidden.folder().write(".secret/key.png", png_of(gradient(4, 4, true)));
  EXPECT_THAT(hidden.complaint(), testing::AllOf(HasSubstr("error: "), HasSubstr("hidden")));
}

TEST(GltfMaterials, CanBeLeftOutOfAMesh) {
  Gltf gltf = painted_with(R"({"name": "M", "emissiveTexture": {"index": 2}})");
  gltf.texture("not an image");
  EXPECT_THAT(Cooked("mesh", "a.glb", gltf.glb()).complaint(), HasSubstr("a.glb#image:2"));
  Cooked bare("mesh", "a.glb", gltf.glb(), "materials: false");
  const Submesh submesh = bare.mesh().submesh(0);
  EXPECT_EQ(submesh.material, "M");
  EXPECT_EQ(submesh.material_resource.id, Id());
}

TEST(GltfParts, AreNamedByNameOrIndexAndAMistakeSaysWhatThereIs) {
  Gltf gltf = painted_with(R"({"name": "Steel #2"})");
  gltf.root["materials"].insert(gltf.root["materials"].end(), 2, {{"name", "Twin"}});
  gltf.primitive(1, gltf.floats({0, 0, 0, 7, 0, 0, 0, 1, 0}, 3));
  gltf.root["meshes"][1]["name"] = "Sword";
  gltf.root["images"][1]["name"] = "small";
  for (const char* path : {"a.glb#mesh:Sword", "a.glb#mesh:1", "a.glb#1"}) {
    EXPECT_EQ(Cooked("mesh", path, gltf.glb()).mesh().bounds().max.x, 7) << path;
  }
  EXPECT_EQ(Cooked("texture", "a.glb#image:small", gltf.glb()).texture().width(), 4U);
  EXPECT_EQ(Cooked("material", "a.glb#material:Steel #2", gltf.glb()).complaint(), "");
  for (const auto& [kind, path, text] : std::vector<std::array<const char*, 3>>{
           {"mesh", "a.glb#mesh:Swrod", "did you mean 'Sword'"},
           {"mesh", "a.glb#material:0", "write '#mesh:'"},
           {"material", "a.glb#material:Twin", "give an index, as in '#material:1'"},
           {"material", "a.glb", "has 3 materials, so name one"},
           {"texture", "a.glb#image:2", "images are #0 to #1"},
           {"animation", "a.glb#animation:Walk", "has no animations"}}) {
    EXPECT_THAT(Cooked(kind, path, gltf.glb()).complaint(), HasSubstr(text));
  }
}

constexpr std::string_view obj_with_library =
    "mtllib my crate.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Old oak\nf 1 2 3\n"
    "usemtl Glass\nf 3 2 1\n";

TEST(MtlMaterials, ComeWithTheirMeshAsExportersWriteThem) {
  Cooked cooked("mesh", "a.obj", obj_with_library);
  cooked.folder().write("oak bark.png", png_of(gradient(4, 4, false)));
  cooked.folder().write("my crate.mtl",
                        "\xEF\xBB\xBF# Caf\xE9\r\nnewmtl Glass\r\n\tKd 0 0.5 1\r\nTr 0.75\r\n"
                        "Ns 250\r\nNi 1.45\r\nnewmtl Old oak\r\nKd 0 0 0\r\n"
                        "map_Kd -s 2 4 1 -clamp on C:\\Art\\oak bark.png\r\n"
                        "map_Bump -bm 0.5 oak bark.png");
  EXPECT_EQ(cooked.complaint(), "");
  const Mesh mesh = cooked.mesh();
  const Material oak = cooked.material_of(mesh, 0);
  EXPECT_EQ(oak.factors().base_color, (Vec4{1, 1, 1, 1}));
  EXPECT_TRUE(cooked.texture_of(oak, Material::base_color).is_srgb());
  EXPECT_FALSE(cooked.texture_of(oak, Material::normal).is_srgb());
  EXPECT_EQ(oak.slot(0).transform, (UvTransform{{2, 0}, {0, 4}, {0, -3}}));
  EXPECT_EQ(oak.slot(0).sampler.wrap_v, Sampler::Wrap::clamp);
  EXPECT_EQ(oak.slot(1).scale, 0.5);
  const Material glass = cooked.material_of(mesh, 1);
  EXPECT_EQ(glass.factors().base_color, (Vec4{0, 0.5, 1, 0.25}));
  EXPECT_EQ(glass.factors().alpha_mode, AlphaMode::blend);
  EXPECT_EQ(glass.factors().roughness, 0.5);
  EXPECT_EQ(glass.extras(), R"({"Ni":"1.45"})");
}

TEST(MtlMaterials, WhatIsMissingOrDamagedGetsAMessage) {
  Cooked cooked("mesh", "a.obj", obj_with_library);
  EXPECT_THAT(cooked.complaint(), HasSubstr("there is no library 'my crate.mtl'"));
  for (const auto& [library, text] : std::vector<std::pair<std::string, const char*>>{
           {"newmtl Glass\nKd 0,5 1 1", "the decimal mark is '.'"},
           {"newmtl Glass\nmap_Kd gone.png", "there is no image 'gone.png'"},
           {"newmtl Glass\nmap_Kd a.psd", "we do not read the format of 'a.psd'"},
           {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
           {png_of(gradient(1, 1, true)), "it is a PNG image"}}) {
    cooked.folder().write("my crate.mtl", library);
    EXPECT_THAT(cooked.complaint(), HasSubstr(text));
  }
}

}  // namespace
}  // namespace worldbake::test
