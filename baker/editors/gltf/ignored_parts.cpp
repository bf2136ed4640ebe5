#include <string>

#include "baker/base/diagnostics/wording.hpp"
#include "baker/editors/gltf/scene_reader.hpp"
#include "baker/input/gltf/extensions.hpp"

namespace worldbake::baker::editors {
namespace {

void note_other_scenes(const Record& root, const gltf::Scene& scene, Context& context) {
  for (const Record& other : root.records("scenes")) {
    if (other.location().offset != scene.record->location().offset) {
      context.ignore(other.location(), "scenes other than the default one");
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
    }
  }
}

void note_extensions(const Record& root, Context& context) {
  std::string names;
  for (const Node name : gltf::unread_extensions(root, "extensionsUsed")) {
    // One holds only credits. The other is a second copy of an image, or else its material warns.
    if (!name.text().starts_with("KHR_xmp") && name.text() != "KHR_texture_basisu") {
      names += (names.empty() ? "" : ", ") + quote(name.text());
    }
  }
  if (!names.empty()) {
    context.ignore(root.location_of("extensionsUsed"), "extensions (" + names + ")");
  }
}

}  // namespace

void note_ignored_parts(const gltf::File& file, const gltf::Scene& scene, Context& context) {
  note_other_scenes(file.root(), scene, context);
  note_primitives(file.root(), context);
  note_extensions(file.root(), context);
  for (const gltf::SceneNode& node : scene.nodes) {
    if (node.record.has("matrix") && gltf::matrix_of(node.record).shears()) {
      context.ignore(node.record.location_of("matrix"), "the shears in matrices");
    }
  }
}

}  // namespace worldbake::baker::editors
