#include <string>
#include <vector>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/editors/gltf/scene_reader.hpp"

namespace worldbake::baker::editors {
namespace {

void note_lists(const Record& root, const gltf::Scene& scene, Context& context) {
  for (const char* list : {"cameras", "skins", "animations"}) {
    for (const Node item : root.items(list)) {
      context.ignore(item.location(), list);
    }
  }
  for (const Record& other : root.records("scenes")) {
    if (other.location().offset != scene.record->location().offset) {
      context.ignore(other.location(), "scenes other than the default one");
    }
  }
  for (const Record& material : root.records("materials")) {
    if (material.node().size() > (material.has("name") ? 1 : 0)) {
      context.ignore(material.location(), "materials, but for their names,");
    }
  }
}

void note_primitives(const Record& root, Context& context) {
  constexpr std::uint32_t triangles = 4;  // Lower modes are points and lines.
  for (const Record& mesh : root.records("meshes")) {
    for (const Record& primitive : mesh.records("primitives")) {
      if (primitive.count("mode", triangles) < triangles) {
        context.ignore(primitive.location_of("mode"), "points and lines");
      }
      for (const Node target : primitive.items("targets")) {
        context.ignore(target.location(), "morph targets");
      }
    }
  }
}

void note_extensions(const Record& root, Context& context) {
  std::string names;
  for (const Node name : root.items("extensionsUsed")) {
    if (name.text() == "KHR_lights_punctual") {
      context.ignore(name.location(), "lights");
    } else if (name.text() != "KHR_mesh_quantization") {
      names += (names.empty() ? "" : ", ") + quote(name.text());
    }
  }
  if (!names.empty()) {
    context.ignore(root.location_of("extensionsUsed"), "extensions (" + names + ")");
  }
}

}  // namespace

void note_ignored_parts(const gltf::File& file, const gltf::Scene& scene, Context& context) {
  note_lists(file.root(), scene, context);
  note_primitives(file.root(), context);
  note_extensions(file.root(), context);
  for (const gltf::SceneNode& node : scene.nodes) {
    if (node.record.has("matrix") && gltf::matrix_of(node.record).shears()) {
      context.ignore(node.record.location_of("matrix"), "the shears in matrices");
    }
  }
}

}  // namespace worldbake::baker::editors
