#include "baker/input/gltf/extensions.hpp"

#include <algorithm>
#include <set>

namespace worldbake::baker::gltf {
namespace {

constexpr std::string_view known_extensions[] = {"EXT_mesh_gpu_instancing",
                                                 "EXT_meshopt_compression",
                                                 "EXT_texture_webp",
                                                 "KHR_animation_pointer",
                                                 "KHR_draco_mesh_compression",
                                                 "KHR_lights_punctual",
                                                 "KHR_mesh_quantization",
                                                 "KHR_meshopt_compression",
                                                 "KHR_node_visibility",
                                                 "KHR_texture_transform",
                                                 "MSFT_texture_dds"};

}  // namespace

std::optional<Record> find_extension(const Record& owner, std::string_view name) {
  const std::optional<Record> all = owner.record("extensions");
  return all ? all->record(name) : std::nullopt;
}

std::optional<Record> find_meshopt(const Record& owner) {
  const std::optional<Record> ratified = find_extension(owner, "KHR_meshopt_compression");
  return ratified ? ratified : find_extension(owner, "EXT_meshopt_compression");
}

std::vector<Node> unread_extensions(const Record& root, std::string_view list) {
  std::set<std::string_view> read(std::begin(known_extensions), std::end(known_extensions));
  for (const Node material : root.items("materials")) {
    if (const std::optional<Node> extensions = material.find("extensions")) {
      for (const Entry entry : extensions->entries()) {
        read.insert(entry.key.text());
      }
    }
  }
  std::vector<Node> unread;
  for (const Node name : root.items(list)) {
    // Variants are an extension of primitives, in spite of their name.
    const bool is_of_materials =
        name.text().starts_with("KHR_materials_") && name.text() != "KHR_materials_variants";
    if (!is_of_materials && !read.contains(name.text())) {
      unread.push_back(name);
    }
  }
  return unread;
}

}  // namespace worldbake::baker::gltf
