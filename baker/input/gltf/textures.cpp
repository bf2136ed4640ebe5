#include "baker/input/gltf/textures.hpp"

#include <algorithm>
#include <numbers>

#include "baker/input/gltf/accessor.hpp"
#include "baker/input/gltf/extensions.hpp"

namespace worldbake::baker::gltf {
namespace {

TextureInfo read_texture_info(std::string_view name, const Record& record) {
  TextureInfo info{name, record, record.count("texCoord"), {}, {}};
  if (const std::optional<Record> transform = find_extension(record, "KHR_texture_transform")) {
    const auto [left, top] = transform->numbers<2>("offset", {0, 0});
    const auto [width, height] = transform->numbers<2>("scale", {1, 1});
    const double radians = std::fmod(transform->number("rotation"), 2 * std::numbers::pi);
    // Since v runs down the image, counter-clockwise on the image is a negative turn about z.
    const Rotation turn = Rotation::about(2, -radians * 180 / std::numbers::pi);
    info.uv_set = transform->count("texCoord", info.uv_set);
    info.transform = Matrix::of({{left, top, 0}, turn, {width, height, 1}});
    info.rotation = Matrix::of({.rotation = turn});
  }
  return info;
}

void add_textures_in(Node owner, std::vector<TextureInfo>& infos) {
  for (const auto [key, value] : owner.entries()) {
    if (key.text().ends_with("Texture") && value.find("index")) {
      infos.push_back(read_texture_info(key.text(), {value, key.text()}));
    } else if (key.text() != "extras") {
      add_textures_in(value, infos);
    }
  }
}

bool is_quantised(const File& file) {
  return std::ranges::any_of(file.root().items("extensionsUsed"),
                             [](Node name) { return name.text() == "KHR_mesh_quantization"; });
}

}  // namespace

std::vector<TextureInfo> textures_of(const Record& material) {
  std::vector<TextureInfo> infos;
  add_textures_in(material.node(), infos);
  std::ranges::stable_sort(infos, {}, [](const TextureInfo& info) {
    return std::pair(info.name != "baseColorTexture", info.name);
  });
  return infos;
}

UvRestoration::UvRestoration(const File& file) {
  for (const Record& mesh :
       is_quantised(file) ? file.root().records("meshes") : std::vector<Record>()) {
    for (const Record& primitive : mesh.records("primitives")) {
      const std::optional<Node> material = primitive.find("material");
      const Record attributes(primitive.required("attributes"), "attributes");
      for (const std::uint32_t uv_set : {0U, 1U}) {
        const std::optional<Node> uvs = attributes.find(uv_set == 0 ? "TEXCOORD_0" : "TEXCOORD_1");
        if (material && uvs && holds_integers(file.item("accessors", *uvs))) {
          add(file, file.check_index("materials", *material), uv_set);
        }
      }
    }
  }
}

// A file cannot say which part of a transform is the artist's, so all but the rotation of the first
// texture's is taken.
void UvRestoration::add(const File& file, std::size_t material, std::uint32_t uv_set) {
  const auto [entry, is_new] = moved_.try_emplace({material, uv_set});
  if (!is_new) {
    return;
  }
  const std::vector<TextureInfo> infos = textures_of(file.item("materials", material));
  const auto first = std::ranges::find(infos, uv_set, &TextureInfo::uv_set);
  if (first != infos.end() && first->transform.inverse()) {
    entry->second = *first->rotation.inverse() * first->transform;
  }
}

std::optional<Matrix> UvRestoration::of(std::size_t material, std::uint32_t uv_set) const {
  const auto found = moved_.find({material, uv_set});
  return found != moved_.end() ? found->second : std::nullopt;
}

}  // namespace worldbake::baker::gltf
