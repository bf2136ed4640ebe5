#include <algorithm>

#include <fmt/format.h>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/cooking/common/cooked_bytes.hpp"
#include "baker/cooking/material/material.hpp"
#include "baker/input/gltf/extensions.hpp"
#include "baker/input/json/compact_json.hpp"

namespace worldbake::baker {
namespace {

constexpr std::string_view unlit_extension = "KHR_materials_unlit";
constexpr std::string_view strength_extension = "KHR_materials_emissive_strength";

Vec4 rgba_of(const Record& owner, std::string_view key) {
  const auto [red, green, blue, alpha] = owner.numbers<4>(key, {1, 1, 1, 1});
  return {to_f32(red), to_f32(green), to_f32(blue), to_f32(alpha)};
}

AlphaMode alpha_mode_of(const Record& material) {
  constexpr std::array<std::string_view, 3> names{"OPAQUE", "MASK", "BLEND"};
  const auto* found = std::ranges::find(names, material.text("alphaMode", names[0]));
  if (found == names.end()) {
    throw_mismatch(material.required("alphaMode"), "alphaMode", "OPAQUE, MASK or BLEND");
  }
  return static_cast<AlphaMode>(found - names.begin());
}

/// The older model of a material that has no metallic-roughness one beside it.
std::optional<Record> lone_glossiness_of(const Record& material) {
  return material.has("pbrMetallicRoughness")
             ? std::nullopt
             : gltf::find_extension(material, "KHR_materials_pbrSpecularGlossiness");
}

detail::MaterialHeader read_factors(const Record& material) {
  detail::MaterialHeader factors;
  if (const std::optional<Record> model = material.record("pbrMetallicRoughness")) {
    factors.base_color = rgba_of(*model, "baseColorFactor");
    factors.metallic = to_f32(model->number("metallicFactor", 1));
    factors.roughness = to_f32(model->number("roughnessFactor", 1));
  } else if (const std::optional<Record> older = lone_glossiness_of(material)) {
    factors.base_color = rgba_of(*older, "diffuseFactor");
    factors.metallic = 0;
    factors.roughness = to_f32(1 - older->number("glossinessFactor", 1));
  }
  if (const std::optional<Record> strength = gltf::find_extension(material, strength_extension)) {
    factors.emissive_strength = to_f32(strength->number("emissiveStrength", 1));
  }
  factors.emissive = to_vec3(material.numbers<3>("emissiveFactor", {}));
  factors.alpha_mode = alpha_mode_of(material);
  factors.alpha_cutoff = to_f32(material.number("alphaCutoff", 0.5));
  factors.is_double_sided = material.flag("doubleSided") ? 1 : 0;
  factors.is_unlit = gltf::find_extension(material, unlit_extension) ? 1 : 0;
  return factors;
}

std::string other_extensions_of(const Record& material) {
  const std::optional<Record> extensions = material.record("extensions");
  if (!extensions) {
    return "";
  }
  CompactJson json;
  json.begin(true);
  for (const auto [key, value] : extensions->node().entries()) {
    if (key.text() != unlit_extension && key.text() != strength_extension) {
      json.add_string(key.text());
      json.add(value);
    }
  }
  json.end(true);
  return json.text() != "{}" ? json.text() : "";
}

// These are OpenGL's numbers.
Sampler read_sampler(const Record& sampler) {
  using MipFilter = Sampler::MipFilter;
  const auto wrap = [&](std::string_view key) {
    const std::uint32_t mode = sampler.count(key);
    if (mode == 33071) {
      return Sampler::Wrap::clamp;
    }
    return mode == 33648 ? Sampler::Wrap::mirror : Sampler::Wrap::repeat;
  };
  const auto filter = [](std::uint32_t mode) {
    return mode == 9728 || mode == 9984 || mode == 9986 ? Sampler::Filter::nearest
                                                        : Sampler::Filter::linear;
  };
  const std::uint32_t minify = sampler.count("minFilter");
  const MipFilter of_mips =
      minify == 9984 || minify == 9985 ? MipFilter::nearest : MipFilter::linear;
  return {wrap("wrapS"), wrap("wrapT"), filter(sampler.count("magFilter")), filter(minify),
          minify == 9728 || minify == 9729 ? MipFilter::none : of_mips};
}

/// The texture's own image comes first, because those of its extensions have lost more.
std::optional<Node> source_of(const Record& texture) {
  std::optional<Node> source = texture.find("source");
  for (const char* name : {"EXT_texture_webp", "MSFT_texture_dds"}) {
    const std::optional<Record> extension = gltf::find_extension(texture, name);
    source = source || !extension ? source : extension->find("source");
  }
  return source;
}

std::optional<NeededResource> image_of(const gltf::File& file, const Record& texture,
                                       CookWarnings& warnings) {
  const std::optional<Node> source = source_of(texture);
  if (!source) {
    if (texture.has("extensions")) {
      warn(warnings, Warning::missing_image,
           "a texture is left out, since it has no image in a format that we read");
    }
    return std::nullopt;
  }
  const Record image = file.item("images", *source);
  if (const std::optional<std::string> path = file.path_of_image(image)) {
    return find_image(*path, image.location(), file.folder(), warnings);
  }
  return part_of(file.path(), ResourceKind::texture,
                 std::to_string(file.check_index("images", *source)));
}

UvTransform uv_transform_of(const Matrix& matrix) {
  const auto pair = [](const Vector& each) { return Vec2{to_f32(each[0]), to_f32(each[1])}; };
  return {pair(matrix.axes[0]), pair(matrix.axes[1]), pair(matrix.origin)};
}

/// What is left of a transform once the mesh has taken `moved`.
Matrix rest_of(const gltf::TextureInfo& info, const Matrix& moved) {
  Matrix rest = info.transform * *moved.inverse();
  for (Vector* column : {rest.axes.data(), &rest.axes[1], &rest.origin}) {
    std::ranges::transform(*column, column->begin(), [](double each) {
      return std::abs(each) < 1e-9 ? 0 : each;  // This is only rounding.
    });
  }
  return rest;
}

}  // namespace

MaterialSource read_gltf_material(const gltf::File& file, std::size_t number,
                                  const gltf::UvRestoration& restoration, CookWarnings& warnings) {
  const Record record = file.item("materials", number);
  MaterialSource material{std::string(record.text("name")), read_factors(record)};
  material.extensions = other_extensions_of(record);
  if (const std::optional<Node> extras = record.find("extras")) {
    CompactJson json;
    json.add(*extras);
    material.extras = json.text();
  }
  for (const gltf::TextureInfo& info : gltf::textures_of(record)) {
    const Record texture = file.item("textures", info.record.required("index"));
    const std::optional<NeededResource> image = image_of(file, texture, warnings);
    if (image && info.uv_set > 1) {
      warn(warnings, Warning::ignored_data,
           fmt::format("{} is left out, since it reads TEXCOORD_{} and a mesh keeps "
                       "two sets of UVs",
                       quote(info.name), info.uv_set));
    } else if (image) {
      const bool stands_in = info.name == "diffuseTexture" && lone_glossiness_of(record);
      detail::SlotRecord& slot =
          material.add_slot(stands_in ? "baseColorTexture" : info.name, *image).record;
      const std::optional<Matrix> moved = restoration.of(number, info.uv_set);
      const std::optional<Node> sampler = texture.find("sampler");
      slot.transform = uv_transform_of(moved ? rest_of(info, *moved) : info.transform);
      slot.scale = to_f32(info.record.number("scale", info.record.number("strength", 1)));
      slot.uv_set = static_cast<std::uint8_t>(info.uv_set);
      slot.sampler = sampler ? read_sampler(file.item("samplers", *sampler)) : Sampler();
    }
  }
  return material;
}

}  // namespace worldbake::baker
